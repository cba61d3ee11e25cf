"""Storing moves and results. All of this happens in a transaction that has locked the game."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.models import DateTimeField, F, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from games.players.models import Player
from games.rules.fields import Json
from games.rules.records import Record
from games.tables.models import Game, Move, Seat, Status
from games.tables.updates import announce, send_revision
from games.ui.prepared import Slot, Statement, prepared
from games.ui.writes import create, update


class StaleMoveError(Exception):
    """The game has moved on, or stopped, since the sender looked."""


@prepared
def _by_slug(with_host: bool) -> QuerySet[Game]:
    game = Game.objects.filter(slug=Slot("slug"))
    return game.select_related("host") if with_host else game


@prepared
def _locked() -> QuerySet[Game]:
    return Game.objects.select_for_update().filter(pk=Slot("game"))


def game_or_404(slug: str, with_host: bool = False) -> Game:
    if game := _by_slug(with_host).first(slug=slug):
        return game
    raise Http404


def lock(game_id: int) -> Game:
    """The game as it is now, held until the transaction ends."""
    if game := _locked().first(game=game_id):
        return game
    raise Game.DoesNotExist


def lock_unfinished(*players: Player) -> list[Game]:
    """The games that they sit at or host, and that can go on, held until the transaction ends.

    A move locks its game, then seats, then the standings. Whatever changes several games must
    lock them all first, and in this one order, or PostgreSQL may find a deadlock.
    """
    theirs = Q(pk__in=Seat.objects.filter(player__in=players).values("game")) | Q(host__in=players)
    return list(Game.objects.select_for_update().filter(theirs, ended_at=None).order_by("pk"))


def record_of(game: Game) -> Record:
    """The game up to `game.move_count`, secrets included."""
    assert game.option is not None, "the game has not started"
    moves = game.moves.filter(number__lte=game.move_count).values_list("data", flat=True)
    names = tuple(seat.name for seat in game.seats.all())
    return Record(game.kind, game.option, names, game.seed, tuple(moves))


def position_of(game: Game) -> Any:
    return record_of(game).end()


def store_moves(game: Game, seen: int, moves: Sequence[Json]) -> None:
    """Append moves that the rules have accepted, if `seen` is still the number stored."""
    if game.status != Status.PLAYING or game.move_count != seen:
        raise StaleMoveError
    game.moved_at = now = timezone.now()
    rows = [
        Move(game_id=game.pk, number=number, data=data, created_at=now)
        for number, data in enumerate(moves, seen + 1)
    ]
    if len(rows) == 1:
        create(rows[0])
    else:  # a hand of Rush has hundreds
        Move.objects.bulk_create(rows)
    game.move_count += len(moves)
    game.revision += 1
    _count_moves().run(game=game.pk, count=game.move_count, now=now)
    send_revision(game)


@cache
def _count_moves() -> Statement:
    changes = {"move_count": Slot("count"), "moved_at": Slot("now", DateTimeField())}
    return update(Game.objects.filter(pk=Slot("game")), revision=F("revision") + 1, **changes)


def end(game: Game, places: Sequence[int] | None) -> None:
    """End the game for good: with each seat's place, or closed without a result."""
    game.status = Status.FINISHED if places else Status.CLOSED
    game.ended_at = timezone.now()
    game.save(update_fields=["status", "ended_at"])
    game.seats.update(to_play=False, due_at=None)
    for number, place in enumerate(places or ()):
        game.seats.filter(number=number).update(place=place)
    announce(game)
