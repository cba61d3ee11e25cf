"""The views behind the buttons in a lobby and on the page of a game that has ended."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core.text import drawn_alike
from games.lobby import pages, rematch, seating, starting
from games.lobby.forms import NewcomerForm
from games.players.double_taps import once
from games.players.models import Player
from games.players.visitors import play_as, players_here, visitor_of
from games.tables import invitations
from games.tables.errors import TableError
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat, Status
from games.tables.seats import seat_of
from games.tables.shared_devices import pair_up, seats_here
from games.tables.visits import Visit, table_view


def _done(visit: Visit) -> HttpResponse:
    if visit.request.htmx and "next" not in visit.request.POST:
        return pages.render_seats(visit)
    return visit.back()


def _ask_if_returning(visit: Visit, *games: Game) -> HttpResponse | None:
    """The page that asks "Is this you?", if a new guest has the name of someone at these tables."""
    request, known = visit.request, visit.player
    form = NewcomerForm(request, known=known)
    if "another" in request.POST or not form.is_valid():
        return None
    if known and not form.fields and (not known.is_guest or known.seats.exists()):
        return None
    name = form.cleaned_data.get("name") or str(known)
    places = {place.player: (game, place) for game in games for place in invitations.places(game)}
    alike = [each for player, each in places.items() if drawn_alike(str(player), name)]
    if not alike or known in places:
        return None
    return render(
        request, "lobby/is_this_you.html", {**visit.context, "name": name, "alike": alike}
    )


def _newcomer(visit: Visit) -> Player:
    """The visitor's player, created as a guest if need be.

    Make every other check first: on an invitation-only site, a new guest has access for good.
    """
    name = NewcomerForm(visit.request)
    if not name.is_valid():
        raise TableError(name.errors["name"][0])
    return name.player()


def _partners(visit: Visit) -> list[Player]:
    """At a rematch, whoever played at the other end of this device, and is invited again."""
    game, old, visitor = visit.game, visit.game.rematch_of, visitor_of(visit.request)
    if old is None or not KINDS[game.kind].plays_in_pairs:
        return []
    here = [seat.player for seat in seats_here(old, visitor, seat_of(old, visitor))]
    invited = game.invitations.filter(player__in=here).exclude(player=visit.player)
    return [each.player for each in invited]


@once
@require_POST
@table_view
def sit(visit: Visit) -> HttpResponse:
    if not visit.seat:
        if question := _ask_if_returning(visit, visit.game):
            return question
        if not visit.game.seats.filter(player=visit.player, bot="").exists():
            seating.check_room(visit.game)
        name = NewcomerForm(visit.request, known=visit.player)
        if not name.is_valid():
            return pages.render_lobby(visit, name)
        with transaction.atomic():
            partners = _partners(visit)
            players = [name.player(), *partners]
            for player in players:
                starting.join(visit.game, player)
            pair_up(visit.game, visitor_of(visit.request), players)
    return visit.back()


@require_POST
@table_view
def leave(visit: Visit) -> HttpResponse:
    if visit.player:
        starting.leave(visit.game, visit.player)
    return redirect("home")


@require_POST
@table_view
def add_bot(visit: Visit) -> HttpResponse:
    visit.host()
    level = visit.request.POST.get("level", "")
    if level not in KINDS[visit.game.kind].bots:
        raise TableError(_("There is no such bot."))
    seating.add_bot(visit.game, level)
    return _done(visit)


@require_POST
@table_view
def remove_seat(visit: Visit) -> HttpResponse:
    visit.host()
    for seat in visit.game.seats.all():  # a seat that is already gone is not an error
        if str(seat.pk) == visit.request.POST.get("seat"):
            seating.remove_seat(visit.game, seat.pk)
    return _done(visit)


@require_POST
@table_view
def take_over(visit: Visit) -> HttpResponse:
    seating.take_over(visit.game, visit.seat)
    return visit.back()


@require_POST
@table_view
def invite(visit: Visit) -> HttpResponse:
    by, chosen = visit.member(), visit.request.POST.getlist("invite")
    people = [each for each in pages.invitable(visit) if str(each.pk) in chosen]
    starting.invite(visit.game, people, by)
    return visit.back()


@require_POST
@table_view
def start(visit: Visit) -> HttpResponse:
    visit.host()
    starting.start(visit.game)
    return visit.back()


@once
@require_POST
@table_view
def wait(visit: Visit) -> HttpResponse:
    if not visit.seat and invitations.takes_latecomers(visit.game):
        if question := _ask_if_returning(visit, visit.game):
            return question
        rematch.wait_for_next(visit.game, _newcomer(visit))
    return visit.back()


@once
@require_POST
@table_view
def play_again(visit: Visit) -> HttpResponse:
    if KINDS[visit.game.kind].can_share_a_device:
        here = seats_here(visit.game, visitor_of(visit.request), visit.seat)
        if any(seat != visit.seat for seat in here):
            return _play_again_together(visit, here)
    inside = visit.seat or visit.is_host
    if not inside:
        waiting = Game.objects.filter(rematch_of=visit.game).first()
        if waiting is None:
            raise TableError(_("Only players at this table can do that."))
        if waiting.status != Status.LOBBY or seat_of(waiting, visitor_of(visit.request)):
            return redirect(waiting)
        if question := _ask_if_returning(visit, visit.game, waiting):
            return question
        seating.check_room(waiting)
    game = rematch.rematch(visit.game, visit.member() if inside else _newcomer(visit))
    screen = KINDS[game.kind].screen_route
    return redirect(screen, game.slug) if screen and inside and not visit.seat else redirect(game)


@transaction.atomic
def _play_again_together(visit: Visit, here: list[Seat]) -> HttpResponse:
    """One tap seats everyone who shares this device. It then plays as the host, if they are one."""
    players = [seat.player for seat in here if seat.player]
    for player in sorted(players, key=lambda player: player.pk != visit.game.host_id):
        game = rematch.rematch(visit.game, player)
    if game.host in players and game.host in players_here(visit.request):
        play_as(visit.request, game.host, game.slug)
    return redirect(game)


@table_view
def rematch_offer(visit: Visit) -> HttpResponse:
    return render(visit.request, "lobby/_rematch.html", visit.context)
