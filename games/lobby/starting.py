"""Opening tables, joining them, and starting their games."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.limits.rates import INVITATIONS, NEW_GAMES
from games.lobby import seating
from games.notices.models import Event
from games.notices.outbox import Words, notify
from games.players.models import Player
from games.tables import invitations, seat_links
from games.tables.kinds import KINDS
from games.tables.models import Game, Remark, Seat, Status
from games.tables.store import lock


@transaction.atomic
def open_lobby(kind: str, host: Player, seated: bool = True, **fields: Any) -> Game:
    NEW_GAMES.spend(host.pk)
    game = seating.open_table(kind, host, **fields)
    if seated:
        seating.sit(game, host)
    return game


@transaction.atomic
def invite(game: Game, players: Iterable[Player], by: Player) -> None:
    game = seating.lock_lobby(game)
    for player in players:
        INVITATIONS.spend(by.pk)
        invitations.invite(game, player, by)


@transaction.atomic
def join(game: Game, player: Player) -> None:
    """Seat the player. A rematch starts by itself once every invited player is seated."""
    game = lock(game.pk)
    if seat := game.seats.filter(player=player).first():
        return_to(seat)
        return
    awaited = game.invitations.filter(player=player).exists()
    seat = take_seat(game, player)
    if awaited and game.rematch_of_id and start_if_all_there(game):
        return
    # The host of a live game needs no notice, because they are watching the lobby.
    if not KINDS[game.kind].live and player.pk != game.host_id:
        _tell_host(game, seat)


def take_seat(game: Game, player: Player) -> Seat:
    """Seat a player who is here, and give them a rematch's controls if those are due to them."""
    seat = reserve_seat(game, player)
    _pass_controls(game, seat)
    return seat


def reserve_seat(game: Game, player: Player) -> Seat:
    """Make the player's seat. In a rematch, it keeps the head start and devices of the old one."""
    seat = seating.sit(game, player)
    if old := _old_seat(game, seat):
        seat.head_start_ms, seat.shared_device_id = old.head_start_ms, old.shared_device_id
        seat.save(update_fields=["head_start_ms", "shared_device"])
        seat.moved_from.set(old.moved_from.all())
        seat_links.carry_over(old, seat)
    return seat


@transaction.atomic
def return_to(seat: Seat, **kwargs: object) -> None:
    """Call this when a player comes to a seat that they already have in a lobby.

    If they were locked out, the seat was only reserved, so this is when they join a rematch.
    """
    game = lock(seat.game_id)
    if game.status != Status.LOBBY or not game.rematch_of_id:
        return
    if old := _old_seat(game, seat):
        seat_links.carry_over(old, seat)  # a link to the old seat may have been opened meanwhile
    if game.remarks.filter(what=Remark.What.KEY_ASKED, seat=seat).exists():
        _pass_controls(game, seat)
        start_if_all_there(game)


def _old_seat(game: Game, seat: Seat) -> Seat | None:
    return Seat.objects.filter(game=game.rematch_of_id, player=seat.player_id).first()


def _pass_controls(game: Game, seat: Seat) -> None:
    old = _old_seat(game, seat)
    if seat.player and old and _has_better_claim(old, game.host_id):
        game.host = seat.player
        seating.change(game, host=seat.player)


def _has_better_claim(old: Seat, host_id: int) -> bool:
    """Whether the player of `old` should take the controls of its rematch from their holder.

    The player who opens a rematch is its host until the last game's host comes. If they were a
    cheat or a Scrooge in that game, anyone who played it properly takes over sooner.
    """
    if old.player_id == old.game.host_id:
        return True
    naughty = old.game.seats.filter(conduct__in=Seat.NAUGHTY).exclude(player=old.game.host_id)
    return not old.conduct and naughty.filter(player=host_id).exists()


@transaction.atomic
def leave(game: Game, player: Player) -> None:
    """Leave a lobby, or decline its invitation. A rematch that waited only for them starts."""
    game = seating.lock_lobby(game)
    awaited = game.rematch_of_id and game.invitations.filter(player=player).exists()
    seating.leave(game, player)
    if awaited and (still_open := Game.objects.filter(pk=game.pk).first()):
        start_if_all_there(still_open)


def _tell_host(game: Game, seat: Seat) -> None:
    def words() -> Words:
        names = {"name": seat.mention, "game": game.get_kind_display()}
        title = _("%(name)s joined your game of %(game)s") % names
        return Words(title, _("Start it when everyone is there."))

    notify(game.host, Event.JOINED, invitations.joined_key(game), game.get_absolute_url(), words)


def start_if_all_there(game: Game) -> bool:
    seats = list(game.seats.all())
    enough = len(seats) in game.rules.seats and any(seat.player for seat in seats)
    full = len(seats) == game.rules.seats[-1]
    if enough and (full or not game.invitations.exists()):
        start(game)
        return True
    return False


@transaction.atomic
def start(game: Game, shuffle: bool = True) -> Game:
    """Start the game. A second call, as from a double tap, does nothing."""
    game = lock(game.pk)
    if game.status == Status.LOBBY:
        seating.draw_seats(game, shuffle)
        KINDS[game.kind].begin(game)
    return game


@transaction.atomic
def play_now(kind: str, player: Player) -> Game:
    if start_solo := KINDS[kind].start_solo:
        return start_solo(player)
    game = open_lobby(kind, player, settings=dict(KINDS[kind].solo_settings))
    for level in KINDS[kind].solo_bots:
        seating.add_bot(game, level)
    return start(game)
