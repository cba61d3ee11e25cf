"""Playing a move, and handing on the turn."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from games.rules.fields import Json
from games.rules.tree import Event, Move, Position, Resign, Skip
from games.rules.tree.cards import must_skip
from games.standings.results import finish_game
from games.tables import store
from games.tables.models import Game, Seat, Status
from games.tables.seats import hand_over
from games.tables.updates import announce
from games.tree import clocks, notices, paces, positions
from games.tree.models import Clock
from games.tree.seats import is_solo, number_of, people_in, seats_of


def begin(game: Game) -> None:
    seats = seats_of(game)
    if is_solo(seats):
        paces.set_pace(game, paces.NO_LIMIT)
    paces.drop_past_date(game)
    position = store.position_of(game)
    notices.started(game, seats)
    start_turn(game, position, seats)


def copy_moves(game: Game, records: Sequence[Json]) -> None:
    """Store another game's first moves in one that has just started. `play` the next at once."""
    store.store_moves(game, 0, records)
    position, seats = store.position_of(game), seats_of(game)
    for event, record in zip(position.log, records, strict=True):
        _update_seats(seats, [event.move], position, stand_in="stand_in" in record)


class AfterMove(NamedTuple):
    """The game after a move. `seats` is None if the caller must load them again."""

    game: Game
    seats: list[Seat] | None = None


@transaction.atomic
def play(game: Game, seen: int, move: Move, stand_in: bool = False) -> AfterMove:
    """Play `move` if `seen` moves are stored.

    A move that is sent again changes nothing. Raises StaleMoveError or IllegalMoveError.
    """
    game = store.lock(game.pk)
    if game.status == Status.PLAYING and game.move_count == seen:
        seats = _play(game, move, stand_in)
        return AfterMove(game, seats if game.status == Status.PLAYING else None)
    if not _was_played(game, seen, move):
        raise store.StaleMoveError
    return AfterMove(game)


def _was_played(game: Game, seen: int, move: Move) -> bool:
    stored = game.moves.filter(number=seen + 1).first() if 0 <= seen < game.move_count else None
    return stored is not None and stored.data == move.as_record()


@transaction.atomic
def resign(game: Game, seat: Seat) -> None:
    """Resign. This works out of turn, from an old page, and while the game is set aside."""
    game = store.lock(game.pk)
    if game.has_ended or game.seats.get(pk=seat.pk).conduct:
        return
    was_aside = game.status == Status.SET_ASIDE
    if was_aside:  # only a game in play takes moves
        _set_status(game, Status.PLAYING)
    _play(game, Resign(number_of(seat)), stand_in=False, was_aside=was_aside)


def _play(game: Game, move: Move, stand_in: bool, was_aside: bool = False) -> list[Seat]:
    seats = seats_of(game)
    before = positions.played(game, len(seats)).position
    position = game.rules.apply(before, move)
    while position.turn is not None and must_skip(position.hands[position.turn], position.rows):
        position = game.rules.apply(position, Skip(position.turn))
    played = [event.move for event in position.log[len(before.log) :]]
    records = [each.as_record() for each in played]
    if stand_in:
        records[0]["stand_in"] = True
    store.store_moves(game, game.move_count, records)

    mover = seats[move.seat]
    _update_seats(seats, played, position, stand_in)
    if not stand_in:
        notices.mark_seen(game, mover.player)  # this includes the turn's notices
    elif move.seat == before.turn:
        notices.withdraw_turn(game)
    if isinstance(move, Resign):
        if mover.player_id == game.host_id:
            hand_over(game)
    elif not mover.bot:
        _note_presence(game, position.log[len(before.log)], seats, stand_in)

    people = people_in(seats)
    if position.places:
        clocks.stop(game)
        finish_game(game, position.places)
        notices.over(game, position, seats, None if stand_in else mover)
    elif people and all(seat.presence.agrees_to_end for seat in people):
        close(game)  # the only one who wanted to go on has resigned
    elif people and all(seat.presence.away for seat in people) and not paces.must_finish(game):
        clocks.stop(game)
        _set_status(game, Status.SET_ASIDE)
        if not was_aside:
            notices.set_aside(game, seats)
    elif move.seat == before.turn or was_aside:
        if before.owed is None and position.owed is not None:
            notices.last_round(game, position, seats, mover)
        start_turn(game, position, seats)
    else:  # someone resigned out of turn: the clock runs on, but a thinking bot must think again
        clocks.save_and_schedule(Clock.objects.get(game=game))
    return seats


def _update_seats(
    seats: list[Seat], played: Sequence[Move], position: Position, stand_in: bool
) -> None:
    """Update the seats' columns, so that lists of games need not replay the moves."""
    seats[played[0].seat].stand_in_turns += stand_in
    for move in played:
        seat = seats[move.seat]
        seat.vp = position.vp[move.seat]
        if isinstance(move, Resign):
            seat.conduct = Seat.Conduct.LEFT
        else:
            seat.turns += 1
        seat.save(update_fields=["vp", "turns", "stand_in_turns", "conduct"])


def _note_presence(game: Game, event: Event, seats: list[Seat], stand_in: bool) -> None:
    presence = seats[event.move.seat].presence
    if stand_in and not presence.away:
        presence.missed += 1
        presence.save()
        notices.stood_in(game, event, seats)
    elif not stand_in and presence.missed:
        presence.missed = 0
        presence.save()


def start_turn(game: Game, position: Position, seats: Sequence[Seat]) -> None:
    clock = clocks.start(game, position, seats)
    if clock.mode != Clock.Mode.PAUSE:
        notices.your_turn(game, position, seats, clock)


def _set_status(game: Game, status: Status) -> None:
    game.status = status
    game.save(update_fields=["status"])
    announce(game)


def resume(game: Game, seats: Sequence[Seat]) -> None:
    _set_status(game, Status.PLAYING)
    paces.drop_past_date(game)
    start_turn(game, store.position_of(game), seats)


def close(game: Game, by: Seat | None = None) -> None:
    """End a locked game without a result."""
    clocks.stop(game)
    notices.withdraw_turn(game)
    store.end(game, None)
    notices.closed(game, seats_of(game), by)
