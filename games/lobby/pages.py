"""A game's URL, which shows its lobby until it starts and its board afterwards."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from games.core.http import HtmxHttpRequest
from games.lobby import seat_order, seating
from games.lobby.forms import NewcomerForm
from games.notices.outbox import mark_seen
from games.notices.reach import can_be_reached
from games.players.access import url_then
from games.players.drawn_for import names_its_player
from games.players.models import Player
from games.players.visitors import came_by_invitation, must_ask_who, visitor_of
from games.standings.names import people_named
from games.tables import invitations
from games.tables.kinds import KINDS
from games.tables.models import Game, Status
from games.tables.seats import seat_of
from games.tables.shared_devices import room_here, seats_here
from games.tables.visits import Visit, table_view


@names_its_player
def game_page(request: HtmxHttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    if game.status == Status.LOBBY:
        return lobby_page(request, slug)
    if game.run_from and not game.has_ended:
        return redirect(game.run_from)
    kind = KINDS[game.kind]
    # A phone that reloads in mid-race must go straight back to its seat.
    racing = kind.live and seat_of(game, visitor_of(request))
    if not (game.has_ended or racing or kind.passes_the_device) and must_ask_who(request):
        return redirect(url_then("players:who", request.get_full_path()))
    return kind.page(request, game)


@table_view
def lobby_page(visit: Visit) -> HttpResponse:
    came_by_invitation(visit.request)
    return render_lobby(visit, NewcomerForm(visit.request, known=visit.player))


def invitable(visit: Visit) -> list[Player]:
    return invitations.invitable(visit.game, visit.in_person) if visit.in_person else []


def render_lobby(visit: Visit, name: NewcomerForm) -> HttpResponse:
    game, player = visit.game, visit.player
    context = {**_table(visit), "name": name}
    if player and (visit.seat or visit.is_host):
        mark_seen(player, invitations.joined_key(game))
        offered = invitable(visit)[: invitations.MOST_OFFERED]
        named = people_named(offered)
        context["invitable"] = [named[each.pk] for each in offered]
        return render(visit.request, "lobby/lobby.html", context)
    if player:
        context["removal"] = player.notices.filter(key=invitations.removed_key(game)).last()
    status = 400 if name.errors else 200
    return render(visit.request, "lobby/invitation.html", context, status=status)


@table_view
def lobby_seats(visit: Visit) -> HttpResponse:
    """The part of a lobby that changes as people come and go."""
    if visit.game.status != Status.LOBBY or visit.request.GET.get("role") != _role(visit):
        return HttpResponseClientRefresh()
    return render_seats(visit)


def render_seats(visit: Visit) -> HttpResponse:
    return render(visit.request, "lobby/_seats.html", _table(visit))


def _role(visit: Visit) -> str:
    """The viewer's seat and whether they are host. If this changes, the whole page must reload."""
    return f"{visit.seat.pk if visit.seat else 0}-{int(visit.is_host)}"


def _table(visit: Visit) -> dict[str, object]:
    game, kind = visit.game, KINDS[visit.game.kind]
    if visit.is_host:
        seating.note_host_is_here(game)
    seats = list(game.seats.all())
    inside = bool(visit.seat or visit.is_host)
    here = seats_here(game, visitor_of(visit.request), visit.seat)
    by_turn = not kind.live
    awaited = invitations.awaited_seats(game, seats)
    return {
        **visit.context,
        "kind": kind,
        "role": _role(visit),
        "inside": inside,
        "by_turn": by_turn,
        "needs_notices": by_turn and len(here) < 2,
        "seats": [
            {
                "seat": seat,
                "level": kind.bots.get(seat.bot),
                "character": kind.characters.get(seat.bot),
                "unreachable": inside
                and by_turn
                and not (len(here) > 1 and seat in here)
                and seat.player
                and not can_be_reached(seat.player),
            }
            for seat in seats
        ],
        "most": game.rules.seats[-1],
        "is_full": len(seats) >= game.rules.seats[-1],
        "has_room_here": kind.can_share_a_device
        and room_here(game, visitor_of(visit.request), visit.seat) > 0,
        "moves_round": seat_order.moves_round(game),
        "can_start": len(seats) in game.rules.seats,
        "may_take_over": seating.may_take_over(game, visit.seat),
        "in_circle": seating.counts_in_circle(game, seats),
        "awaited": awaited,
        "is_awaited": any(seat.player == visit.player for seat in awaited),
        "options": kind.describe(game),
    }
