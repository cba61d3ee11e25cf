from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from games.core.http import HtmxHttpRequest, go_to
from games.players.access import player_required, url_then
from games.players.drawn_for import names_its_player
from games.players.locale import locale_of
from games.players.models import Player
from games.players.visitors import visitor_of
from games.rules.errors import IllegalMoveError
from games.rules.tree import DEFAULT_TARGETS, RULES
from games.tables import shared_devices
from games.tables.models import Game, Seat, Status
from games.tables.seats import seat_of
from games.tables.store import StaleMoveError
from games.tables.visits import Visit, find_seat_first, table_view
from games.tree import clocks, drafts, holidays, pages, presence, turns
from games.tree.actions import ACTIONS
from games.tree.forms import HolidayForm
from games.tree.seats import number_of


def _started(slug: str) -> Game:
    return get_object_or_404(Game.objects.exclude(status=Status.LOBBY), slug=slug, kind=RULES.name)


def _is_for_seat(form: QueryDict, seat: Seat | None) -> bool:
    """Whether the page that sent `form` was this seat's. Another tab may have changed player."""
    return drafts.number(form.get("seat")) == (seat.number if seat else None)


def seat_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call `view(request, game, seat, ...)` for a POST from the board of the visitor's seat."""

    @names_its_player
    @require_POST
    @wraps(view)
    def guarded(request: HtmxHttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        game, visitor = _started(slug), visitor_of(request)
        seat = seat_of(game, visitor)
        if seat and _is_for_seat(request.POST, seat):
            return view(request, game, seat, **kwargs)
        if any(
            _is_for_seat(request.POST, each)
            for each in shared_devices.seats_here(game, visitor, seat)
        ):
            messages.warning(request, _("That was not saved, because this device changed player."))
            return go_to(request, game.get_absolute_url())
        if seat or visitor.player:
            messages.warning(request, _("That was not saved, because the seat is not yours."))
            return go_to(request, game.get_absolute_url())
        messages.warning(request, _("That was not saved, because you are signed out."))
        return find_seat_first(request, game)

    return guarded


@require_GET
def board(request: HtmxHttpRequest, slug: str) -> HttpResponse:
    """Answer a refresh or a tap. Nothing is stored: the draft travels in the form."""
    game = _started(slug)
    seat = seat_of(game, visitor_of(request))
    holder = shared_devices.who_holds_device(request, game, seat, request.GET)
    if not request.htmx or not _is_for_seat(request.GET, holder.seat):
        return go_to(request, game.get_absolute_url())
    return pages.changes(request, game, seat, request.GET, holder=holder)


@seat_required
def move(request: HtmxHttpRequest, game: Game, seat: Seat) -> HttpResponse:
    form, seen = request.POST.copy(), drafts.number(request.POST.get("seen"))
    try:
        chosen = drafts.read(form).move(number_of(seat))
        game, seats = turns.play(game, -1 if seen is None else seen, chosen)
    except (StaleMoveError, IllegalMoveError) as error:
        form["note"] = "stale" if isinstance(error, StaleMoveError) else "illegal"
        return pages.changes(request, _started(game.slug), seat, form)
    for name in ("row", "pay", "set", "note"):
        form.pop(name, None)
    return pages.after_move(request, game, seat, form, seats)


@names_its_player
@require_POST
def pick_up(request: HtmxHttpRequest, slug: str) -> HttpResponse:
    """Open the hand of one of the players who share this device."""
    game = _started(slug)
    if drafts.number(request.POST.get("seen")) != game.move_count:
        return go_to(request, game.get_absolute_url())  # the turn may have passed to another
    seat = shared_devices.pick_up_posted_seat(request, game)
    if seat is None or seat.player is None:
        messages.warning(request, _("That player is no longer signed in on this device."))
        return go_to(request, game.get_absolute_url())
    presence.saw(game, seat)
    form = QueryDict(mutable=True)
    form[shared_devices.OPEN] = shared_devices.open_mark(game, seat)
    with locale_of(seat.player):
        if request.htmx:
            return pages.changes(request, game, seat, form)
        return pages.page(request, game, form)


@seat_required
def action(request: HtmxHttpRequest, game: Game, seat: Seat, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    ACTIONS[name](game, seat)
    game.refresh_from_db()
    form = request.POST.copy()
    if name == "resign":  # drop the draft, or the board would say that the game had moved on
        form.pop("row", None)
        form.pop("set", None)
    return pages.changes(request, game, seat, form)


@names_its_player
@require_POST
def seen(request: HttpRequest, slug: str) -> HttpResponse:
    game = _started(slug)
    seat = seat_of(game, visitor_of(request))
    is_current = drafts.number(request.POST.get("seen")) == game.move_count
    if seat and is_current and _is_for_seat(request.POST, seat):
        presence.saw(game, seat)
    return HttpResponse(status=204)


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "tree/rules.html", {"targets": DEFAULT_TARGETS})


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def holiday(request: HttpRequest, player: Player) -> HttpResponse:
    return _holiday(request, player)


@require_http_methods(["GET", "HEAD", "POST"])
@table_view
def seat_holiday(visit: Visit) -> HttpResponse:
    """The holiday page of the seat's player, also for a guest whom the host has let back in."""
    if not (visit.seat and visit.player):
        return find_seat_first(visit.request, visit.game)
    # A link in a mail may have been forwarded, and a holiday reaches all of the player's games.
    given = visit.seat.keys.filter(device=visitor_of(visit.request).device, personal=False)
    if not (visit.in_person or given.exists()):
        messages.info(visit.request, _("A holiday is for all your games, so sign in first."))
        route = "players:code" if visit.player.is_guest else "account_login"
        return redirect(url_then(route, visit.request.path))
    return _holiday(visit.request, visit.player)


def _holiday(request: HttpRequest, player: Player) -> HttpResponse:
    left = holidays.time_left(player)
    days = holidays.whole_days(left)
    form = HolidayForm(initial={"days": min(7, max(days, 1))})
    if request.method == "POST":
        if "end" in request.POST:
            holidays.end(player)
            return redirect(request.path)
        form = HolidayForm(request.POST)
        if form.is_valid():
            holidays.begin(player, form.length())
            return redirect(request.path)
    context = {"form": form, "left": left, "days": days, "ends_at": clocks.holiday_end(player)}
    return render(request, "tree/holiday.html", context, status=400 if form.errors else 200)
