"""What the big screens of all games share: the lobby, the result, and following a rematch."""

from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.core.http import go_to
from games.lobby import seating
from games.lobby.rematch_tally import tally
from games.tables.invitations import awaited_seats
from games.tables.kinds import KINDS
from games.tables.models import Game, Status
from games.tables.visits import Visit


def big_screen(visit: Visit, table: Callable[[Visit], HttpResponse]) -> HttpResponse:
    """A game's big screen, which `table` draws while the game is in play.

    In the lobby and after the game, htmx also calls this to refresh the page.
    """
    game, request, kind = visit.game, visit.request, KINDS[visit.game.kind]
    if not kind.screen_route:
        raise Http404
    rematch = Game.objects.filter(rematch_of=game).first() if game.has_ended else None
    here = reverse(kind.screen_route, args=[(rematch or game).slug])
    if request.path != here or (request.htmx and request.GET.get("status") != game.status):
        return go_to(request, here)
    if game.status != Status.LOBBY and not game.has_ended:
        return table(visit)
    if game.has_ended and request.htmx:
        return HttpResponse(status=204)
    seats = list(game.seats.all())
    context = {**visit.context, "here": here, "seats": seats, "tally": tally(game)}
    if game.has_ended:
        return render(request, "lobby/screen_over.html", context)
    if visit.is_host:
        seating.note_host_is_here(game)
    context["awaited"] = awaited_seats(game, seats)
    context |= {"kind": kind, "options": kind.describe(game), "most": game.rules.seats[-1]}
    return render(request, f"lobby/screen_lobby.html{'#arrivals' if request.htmx else ''}", context)
