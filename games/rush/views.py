"""The pages of Christmas Rush. A live page is an empty table, which its socket then fills."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.bots.rush import CAROLS
from games.core.http import HtmxHttpRequest, go_to
from games.lobby import seating
from games.lobby.rematch_tally import tally
from games.lobby.screens import big_screen
from games.players.double_taps import once
from games.players.visitors import may_start_alone, visitor_of, welcome_guest
from games.rules.rush import RULES, WORDS
from games.rush import matching, screen_host
from games.rush.forms import HeadStartForm, has_quiz
from games.rush.guided import is_guided, start_guided
from games.rush.live.taps import SONG_LENGTH
from games.rush.log import log_of, points_so_far
from games.tables import updates
from games.tables.errors import TableError
from games.tables.models import Game, Seat, Status
from games.tables.shared_devices import PAIR, seats_here
from games.tables.visits import Visit, table_view


def page(request: HtmxHttpRequest, game: Game) -> HttpResponse:
    return _page(request, game.slug)


@table_view
def _page(visit: Visit) -> HttpResponse:
    game = visit.game
    here = seats_here(game, visitor_of(visit.request), visit.seat)
    if game.has_ended:
        context = {"tally": tally(game), "log": log_of(game), "guided": is_guided(game)}
        points = [seat.points for seat in game.seats.filter(conduct="").exclude(place=None)]
        context["has_tie"] = game.has_points and len(set(points)) < len(points)
        if game.run_from and game.status == Status.CLOSED:
            context["points_so_far"] = points_so_far(game)
        context["is_shared"] = len(here) == PAIR
        context["solo"] = game.seats.filter(bot="").count() == 1
        if context["solo"] and visit.seat:
            context["best"] = matching.best_time(visit.seat)
        return render(visit.request, "rush/over.html", {**visit.context, **context})
    if visit.is_host and not visit.seat:
        return go_to(visit.request, reverse("rush:screen", args=[game.slug]))
    seats = list(game.seats.all())
    context = {**visit.context, **phone_context(game, seats, visit.seat)}
    if len(here) != PAIR:
        return render(visit.request, "rush/phone.html", context)
    context["ends"] = [
        {**end_context(game, seats, seat), "is_far": is_far, "prefix": "far-" if is_far else ""}
        for is_far, seat in enumerate(sorted(here, key=lambda seat: seat != visit.seat))
    ]
    return render(visit.request, "rush/pair.html", context)


def phone_context(game: Game, seats: list[Seat], own: Seat | None) -> dict[str, Any]:
    table = {"game": game, "my_seat": own, "seats": _ring(seats, own), "guided": is_guided(game)}
    sayings = {"words": WORDS, "carols": CAROLS, "song_length": SONG_LENGTH}
    return {**table, **sayings, "quiz": has_quiz(game.settings)}


def end_context(game: Game, seats: list[Seat], own: Seat) -> dict[str, Any]:
    """One end of a tablet that two people share."""
    return {"game": game, "seat": own, "name": own.name, "ring": _ring(seats, own)}


def _ring(seats: list[Seat], own: Seat | None) -> list[Seat]:
    """The viewer's left-hand neighbour comes first, so that cards travel in reading order."""
    first = seats.index(own) + 1 if own else 0
    return seats[first:] + seats[:first]


def _rush_only(visit: Visit) -> Game:
    if visit.game.kind != RULES.name:
        raise Http404
    return visit.game


@table_view
def screen(visit: Visit) -> HttpResponse:
    return big_screen(visit, _screen_table)


def _screen_table(visit: Visit) -> HttpResponse:
    context = {**visit.context, "seats": list(visit.game.seats.all())}
    if visit.player and visit.player.pk == screen_host.id_of(visit.game):
        context["is_host"] = True  # or will be again, as soon as this page connects
    return render(visit.request, "rush/screen_table.html", context)


@table_view
def log(visit: Visit) -> HttpResponse:
    if _rush_only(visit).status == Status.LOBBY:
        raise Http404
    return render(
        visit.request, "rush/_so_far.html", {"game": visit.game, "log": log_of(visit.game)}
    )


@require_POST
@table_view
def head_start(visit: Visit) -> HttpResponse:
    visit.host()
    form = HeadStartForm(visit.request.POST)
    with transaction.atomic():
        game, seat = seating.lock_lobby(_rush_only(visit)), visit.posted_seat()
        if not form.is_valid() or seat.bot:
            raise TableError(_("That head start cannot be given."))
        game.seats.filter(pk=seat.pk).update(head_start_ms=form.cleaned_data["ms"])
        updates.announce(game)
    return HttpResponse(status=204) if visit.request.htmx else visit.back()


@require_POST
@once
def guided(request: HttpRequest) -> HttpResponse:
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    return redirect(start_guided(visitor_of(request).player or welcome_guest(request)))


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rush/rules.html", {"words": WORDS})
