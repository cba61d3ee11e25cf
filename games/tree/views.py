from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from games.core.http import HtmxHttpRequest, go_to
from games.players.access import player_required
from games.players.models import Player
from games.players.visitors import ask_who_again, visitor_of
from games.rules.errors import IllegalMoveError
from games.rules.tree import DEFAULT_TARGETS, RULES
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


def _drawn_for(form: QueryDict, seat: Seat | None) -> bool:
    """Whether the page that sent `form` was this seat's. Another tab may have changed player."""
    return drafts.number(form.get("seat")) == (seat.number if seat else None)


def seat_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call `view(request, game, seat, ...)` for a POST from the board of the visitor's seat."""

    @require_POST
    @wraps(view)
    def guarded(request: HtmxHttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        game, visitor = _started(slug), visitor_of(request)
        seat = seat_of(game, visitor)
        if seat and _drawn_for(request.POST, seat):
            return view(request, game, seat, **kwargs)
        if seat or visitor.player:
            messages.warning(request, _("That was not saved, because the seat is not yours."))
            return go_to(request, game.get_absolute_url())
        messages.warning(request, _("That was not saved, because you are signed out."))
        return find_seat_first(request, game)

    return guarded


@require_GET
def board(request: HtmxHttpRequest, slug: str) -> HttpResponse:
    """Answer a tap or a refresh. Nothing is stored: the draft travels in the form."""
    game = _started(slug)
    seat = seat_of(game, visitor_of(request))
    if not request.htmx or not _drawn_for(request.GET, seat):
        return go_to(request, game.get_absolute_url())
    return pages.changes(request, game, seat, request.GET)


@seat_required
def move(request: HtmxHttpRequest, game: Game, seat: Seat) -> HttpResponse:
    form, seen = request.POST.copy(), drafts.number(request.POST.get("seen"))
    seats = None
    try:
        chosen = drafts.read(form).move(number_of(seat))
        game, seats = turns.play(game, -1 if seen is None else seen, chosen)
    except (StaleMoveError, IllegalMoveError) as error:
        form["note"] = "stale" if isinstance(error, StaleMoveError) else "illegal"
        game = _started(game.slug)
    else:
        for name in ("row", "pay", "set", "note"):
            form.pop(name, None)
        _hand_on_device(request, game, seat)
    return pages.changes(request, game, seat, form, seats)


def _hand_on_device(request: HttpRequest, game: Game, mover: Seat) -> None:
    """On a shared device, ask again who is playing, since it may be passed to the next player."""
    device = visitor_of(request).device
    if device and device.shared:
        following = game.seats.filter(to_play=True).exclude(pk=mover.pk).first()
        if following and following.player:
            ask_who_again(request, following.player)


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


@require_POST
def seen(request: HttpRequest, slug: str) -> HttpResponse:
    game = _started(slug)
    seat = seat_of(game, visitor_of(request))
    is_current = drafts.number(request.POST.get("seen")) == game.move_count
    if seat and is_current and _drawn_for(request.POST, seat):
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
    """The holiday page of the seat's player, which a link to the seat is enough to open."""
    if not (visit.seat and visit.player):
        return find_seat_first(visit.request, visit.game)
    return _holiday(visit.request, visit.player)


def _holiday(request: HttpRequest, player: Player) -> HttpResponse:
    left = holidays.time_left(player)
    form = HolidayForm(initial={"days": min(7, max(left.days, 1))})
    if request.method == "POST":
        if "end" in request.POST:
            holidays.end(player)
            return redirect(request.path)
        form = HolidayForm(request.POST)
        if form.is_valid():
            holidays.begin(player, form.length())
            return redirect(request.path)
    context = {"form": form, "left": left, "ends_at": clocks.holiday_end(player)}
    return render(request, "tree/holiday.html", context, status=400 if form.errors else 200)
