"""Storing moves and results. All of this happens in a transaction that has locked the game."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from games.players.models import Player
from games.rules.fields import Json
from games.rules.records import Record
from games.tables.models import Game, Invitation, Move, Seat, Status
from games.tables.signals import locking_games
from games.tables.updates import announce, send_revision


class StaleMoveError(Exception):
    """The game has moved on, or stopped, since the sender looked."""


def lock(game_id: int) -> Game:
    """Fetch the game and lock its row until the transaction ends."""
    return Game.objects.select_for_update().get(pk=game_id)


def lock_unfinished(*players: Player) -> list[Game]:
    """Lock and return the unfinished games that these players sit at, host or are invited to.

    A move locks its game, then seats, then the standings. Whatever changes several games must
    lock them all first, and in this one order, or PostgreSQL may find a deadlock.
    """
    locking_games.send(Game, players=players)
    theirs = Q(pk__in=Seat.objects.filter(player__in=players).values("game")) | Q(host__in=players)
    theirs |= Q(pk__in=Invitation.objects.filter(player__in=players).values("game"))
    return list(Game.objects.select_for_update().filter(theirs, ended_at=None).order_by("pk"))


def record_of(game: Game) -> Record:
    """The game up to `game.move_count`, secrets included."""
    assert game.option is not None, "the game has not started"
    moves = game.moves.filter(number__lte=game.move_count).values_list("data", flat=True)
    names = tuple(seat.name for seat in game.seats.all())
    return Record(game.kind, game.option, names, game.seed, tuple(moves), game.rules_version)


def position_of(game: Game) -> Any:
    return record_of(game).end()


def store_moves(game: Game, seen: int, moves: Sequence[Json]) -> None:
    """Append moves that the rules have accepted, if `seen` is still the number stored."""
    if game.status != Status.PLAYING or game.move_count != seen:
        raise StaleMoveError
    game.moved_at = now = timezone.now()
    Move.objects.bulk_create(
        Move(game=game, number=number, data=data, created_at=now)
        for number, data in enumerate(moves, seen + 1)
    )
    game.move_count += len(moves)
    game.revision += 1
    Game.objects.filter(pk=game.pk).update(
        move_count=game.move_count, moved_at=now, revision=F("revision") + 1
    )
    send_revision(game)


def end(game: Game, places: Sequence[int] | None) -> None:
    """End the game for good: with each seat's place, or closed without a result."""
    game.status = Status.FINISHED if places else Status.CLOSED
    game.ended_at = timezone.now()
    game.save(update_fields=["status", "ended_at"])
    game.seats.update(to_play=False, due_at=None)
    for number, place in enumerate(places or ()):
        game.seats.filter(number=number).update(place=place)
    announce(game)
