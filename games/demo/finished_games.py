"""The demo's finished games: planned here, played on every core, and stored in bulk."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

from django.db import connection

from games.demo.play import Plan, PlayedGame, play
from games.demo.population import Population
from games.lobby.seating import BOT_NAMES
from games.players.models import AVATARS, Player
from games.standings.models import Result
from games.standings.results import results_of
from games.tables.models import Game, Kind, Move, Seat, Status

SEASONS = 3
BATCH = 250
RUSH_EVERY = 4
IN_A_CIRCLE, WITH_A_BOT = 0.7, 0.08
BOT_LEVELS = {Kind.TREE: ("elf", 0.0), Kind.RUSH: ("steady", 0.3)}  # and the skill that suits


class PlannedGame(NamedTuple):
    game: Game
    seats: list[Seat]
    plan: Plan


def first_day(now: datetime) -> datetime:
    return datetime(now.year - SEASONS + 1, 11, 1, tzinfo=UTC)


def fill(
    cast: Population, games: int, now: datetime, dice: Random, told: Callable[[int], None]
) -> None:
    """Store finished games and their results. `told` hears how many are done."""
    endings = sorted(_ending(now, number % SEASONS, dice) for number in range(games))
    batches = (
        [_table(cast, number, endings[number], dice) for number in range(games)[at : at + BATCH]]
        for at in range(0, games, BATCH)
    )
    with _players_of(games) as pool:
        # The next batch is being played while this one is stored.
        started = (
            (tables, pool.map(play, [table.plan for table in tables], chunksize=25))
            for tables in batches
        )
        done, current = 0, next(started, None)
        while current:
            following = next(started, None)
            _store(current[0], list(current[1]))
            told(done := done + len(current[0]))
            current = following


def _players_of(games: int) -> Executor:
    if games <= BATCH:  # not worth starting processes for
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn"))


def _ending(now: datetime, seasons_ago: int, dice: Random) -> datetime:
    """A moment in the last weeks of a season, or the last weeks of this one so far."""
    year = now.year - seasons_ago
    end = min(now, datetime(year, 12, 31, tzinfo=UTC))
    span = min(timedelta(days=45), end - datetime(year, 1, 1, tzinfo=UTC))
    return end - span * dice.random()


def _table(cast: Population, number: int, ended_at: datetime, dice: Random) -> PlannedGame:
    kind = Kind.RUSH if number % RUSH_EVERY == 1 else Kind.TREE
    circle, crowd = dice.choice(list(cast.circles.items()))
    in_circle = dice.random() < IN_A_CIRCLE
    if not in_circle:
        crowd = list(dict.fromkeys([*crowd, *dice.sample(cast.players, 2)]))
    size = dice.choice((2, 3, 3, 4, 4, 5) if kind == Kind.TREE else (3, 3, 4, 4, 5, 6))
    people = dice.sample(crowd, min(size, len(crowd)))
    sitters: list[Player | None] = list(people)
    if dice.random() < WITH_A_BOT:
        sitters[dice.randrange(1, len(sitters))] = None
    length = timedelta(days=2) if kind == Kind.TREE else timedelta(minutes=5)
    game = Game(
        kind=kind,
        status=Status.FINISHED,
        host=people[0],
        circle=circle if in_circle else None,
        seed=dice.randbytes(32).hex(),
        created_at=ended_at - length,
        started_at=ended_at - length,
        moved_at=ended_at,
        ended_at=ended_at,
    )
    game.option = game.rules.default_option(len(sitters))
    level, bot_skill = BOT_LEVELS[kind]
    seats = [
        Seat(game=game, number=at, player=player, avatar=player.avatar)
        if player
        else Seat(game=game, number=at, bot=level, bot_name=dice.choice(BOT_NAMES))
        for at, player in enumerate(sitters)
    ]
    _tell_avatars_apart(seats)
    skills = tuple(cast.skills[player] if player else bot_skill for player in sitters)
    human = tuple(at for at, player in enumerate(sitters) if player)
    plan = Plan(kind.value, game.seed, game.option, skills, human, dice.getrandbits(32))
    return PlannedGame(game, seats, plan)


def _tell_avatars_apart(seats: Sequence[Seat]) -> None:
    free = [avatar for avatar in AVATARS if all(seat.avatar != avatar for seat in seats)]
    for at, seat in enumerate(seats):
        if not seat.avatar or any(seat.avatar == other.avatar for other in seats[:at]):
            seat.avatar = free.pop()


def _store(tables: list[PlannedGame], games: list[PlayedGame]) -> None:
    pairs = list(zip(tables, games, strict=True))
    for table, played in pairs:
        table.game.move_count = len(played.moves)
        for seat, sitting in zip(table.seats, played.sittings, strict=True):
            for column, value in asdict(sitting).items():
                setattr(seat, column, value)
    Game.objects.bulk_create(table.game for table in tables)
    Seat.objects.bulk_create(seat for table in tables for seat in table.seats)
    Result.objects.bulk_create(
        result
        for table, played in pairs
        for result in results_of(table.game, table.seats, played.scores)
    )
    # Making a model of each of a million moves would take longer than playing them.
    columns = "(game_id, number, data, created_at) VALUES (%s, %s, %s, %s)"
    with connection.cursor() as cursor:
        for table, played in pairs:
            at = connection.ops.adapt_datetimefield_value(table.game.ended_at)
            rows = [(table.game.pk, n, data, at) for n, data in enumerate(played.moves, 1)]
            cursor.executemany(f"INSERT INTO {Move._meta.db_table} {columns}", rows)
