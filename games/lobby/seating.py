"""Opening a table, taking and leaving seats, and setting the seating order."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.core.text import drawn_alike
from games.lobby.seat_order import order_of_play
from games.players.models import AVATARS, Player
from games.standings.circles import counts_in
from games.tables import namesakes
from games.tables.characters import BOT_NAMES
from games.tables.codes import new_code
from games.tables.errors import TableError
from games.tables.invitations import answer, removed_key, tell_removed, withdraw_notices
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat, Status
from games.tables.seats import hand_over
from games.tables.store import lock
from games.tables.updates import announce

# How long a host must have been away before another player may take over their lobby.
HOST_AWAY_BY_TURN = timedelta(days=1)
HOST_AWAY_LIVE = timedelta(minutes=3)


def open_table(kind: str, host: Player, **fields: Any) -> Game:
    """A lobby with nobody seated yet."""
    fields.setdefault("rules_version", KINDS[kind].default_rules.version)
    while True:
        code = new_code()
        try:
            with transaction.atomic():
                return Game.objects.create(kind=kind, host=host, code=code, **fields)
        except IntegrityError:
            if not Game.objects.filter(code=code).exists():
                raise


def lock_lobby(game: Game) -> Game:
    game = lock(game.pk)
    _check_waiting(game)
    return game


def _check_waiting(game: Game) -> None:
    if game.status != Status.LOBBY:
        raise TableError(_("This game has already started."))


def check_room(game: Game) -> None:
    """Raises TableError unless one more may sit down."""
    _check_waiting(game)
    if game.seats.count() >= game.rules.seats[-1]:
        raise TableError(_("Every seat at this table is taken."))


@transaction.atomic
def sit(game: Game, player: Player) -> Seat:
    """Seat the player. If they already have a seat, return that one."""
    if seat := lock(game.pk).seats.filter(player=player).first():
        return seat
    game = lock_lobby(game)
    answer(game, player)
    player.notices.filter(key=removed_key(game)).delete()
    return _add_seat(game, Seat(player=player, avatar=player.avatar))


@transaction.atomic
def add_bot(game: Game, level: str, like: Seat | None = None) -> Seat:
    """Seat a bot as it was in the seat `like`, or as its character, or else with a new name."""
    game = lock_lobby(game)
    if like:
        return _add_seat(game, Seat(bot=level, bot_name=like.bot_name, avatar=like.avatar))
    taken = [seat.name for seat in game.seats.all()]
    if character := KINDS[game.kind].characters.get(level):
        with translation.override(None):
            seat = Seat(bot=level, bot_name=str(character.name), avatar=character.avatar)
        # A second one gets a name of its own, because "Flurry 2" would read as a level.
        if not any(drawn_alike(name, seat.name) for name in taken):
            return _add_seat(game, seat)
    name = secrets.choice([name for name in BOT_NAMES if name not in taken] or BOT_NAMES)
    return _add_seat(game, Seat(bot=level, bot_name=name))


def _add_seat(game: Game, seat: Seat) -> Seat:
    check_room(game)
    others = list(game.seats.all())
    free = [avatar for avatar in AVATARS if all(other.avatar != avatar for other in others)]
    if seat.avatar not in free:
        seat.avatar = secrets.choice(free)
    namesakes.number(seat, others)
    seat.game = game
    seat.save()
    announce(game)
    return seat


@transaction.atomic
def change(game: Game, **fields: Any) -> None:
    game = lock_lobby(game)
    Game.objects.filter(pk=game.pk).update(**fields)
    announce(game)


@transaction.atomic
def remove_seat(game: Game, seat_id: int) -> None:
    """A host who removes their own seat stays the host, as at a big screen."""
    game = lock_lobby(game)
    for seat in game.seats.filter(pk=seat_id):
        seat.delete()
        if seat.player and seat.player_id != game.host_id:
            tell_removed(game, seat.player)
    namesakes.close_gaps(game)
    announce(game)


@transaction.atomic
def leave(game: Game, player: Player) -> None:
    """Give up the seat and the host's controls. If no person is left, delete the lobby."""
    game = lock_lobby(game)
    game.seats.filter(player=player).delete()
    namesakes.close_gaps(game)
    answer(game, player)
    announce(game)
    if game.host_id == player.pk and not hand_over(game):
        withdraw_notices(game)
        game.delete()


@transaction.atomic
def take_over(game: Game, seat: Seat | None) -> None:
    game = lock_lobby(game)
    if not may_take_over(game, seat):
        raise TableError(_("The host is still here."))
    hand_over(game, seat)
    note_host_is_here(game)


def may_take_over(game: Game, seat: Seat | None) -> bool:
    """Whether this seat may become host, so that an absent host cannot hold up the start."""
    if seat is None or seat.player_id == game.host_id or game.status != Status.LOBBY:
        return False
    away = timezone.now() - (game.moved_at or game.created_at)
    return away > (HOST_AWAY_LIVE if KINDS[game.kind].live else HOST_AWAY_BY_TURN)


def note_host_is_here(game: Game) -> None:
    """Record that the host is present. In a lobby, `moved_at` is when they last viewed it."""
    Game.objects.filter(pk=game.pk, status=Status.LOBBY).update(moved_at=timezone.now())


def counts_in_circle(game: Game, seats: list[Seat]) -> bool:
    """Whether the game would count in its circle, if it started with these seats."""
    players = [game.host_id, *(seat.player_id for seat in seats)]
    return game.circle is not None and counts_in(game.circle, players)


def draw_seats(game: Game, shuffle: bool = True) -> None:
    """Turn a locked lobby into a game in play. Unshuffled, seats go by order of sitting down."""
    seats = list(game.seats.all())
    if len(seats) not in game.rules.seats:
        raise TableError(_("It takes two to play. Invite someone, or add a bot."))
    if all(seat.bot for seat in seats):
        raise TableError(_("At least one person must have a seat."))
    if shuffle:
        seats = order_of_play(game, seats)
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    if not counts_in_circle(game, seats):
        game.circle = None
    game.option = game.option or game.rules.default_option(len(seats))
    game.status, game.listed = Status.PLAYING, False
    game.started_at = game.moved_at = timezone.now()
    game.save()
    game.invitations.all().delete()
    withdraw_notices(game)
    announce(game)
