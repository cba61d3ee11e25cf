"""The demo's finished games: planned here, played on every core, and stored in bulk."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

from django.db import connection
from django.utils.module_loading import import_string

from games.demo.play import Plan, PlayedGame, Sample, play_game
from games.demo.population import Population
from games.players.models import AVATARS, Player
from games.rules.fields import Json
from games.standings.models import Result
from games.standings.results import results_of
from games.tables.characters import BOT_NAMES
from games.tables.kinds import KINDS
from games.tables.models import Game, Move, Seat, Status

SEASONS = 3
BATCH = 250
IN_A_CIRCLE, WITH_A_BOT = 0.7, 0.08
GAMES_FOR_EACH_ALONE = 10  # so that a small demo is still mostly games between people


class PlannedGame(NamedTuple):
    game: Game
    seats: list[Seat]
    plan: Plan


def samples() -> dict[str, Sample]:
    """Each game's Sample, by the game's name. Games without one are left out."""
    return {name: import_string(kind.demo) for name, kind in KINDS.items() if kind.demo}


def first_day(now: datetime) -> datetime:
    return datetime(now.year - SEASONS + 1, 11, 1, tzinfo=UTC)


def fill(
    cast: Population, games: int, now: datetime, dice: Random, told: Callable[[int], None]
) -> None:
    """Store finished games and their results. `told` is called with the number done so far."""
    by_kind = samples()
    most = max(sample.share for sample in by_kind.values())
    rota = [kind for lap in range(most) for kind, sample in by_kind.items() if sample.share > lap]
    endings = sorted(_ending(now, number % SEASONS, dice) for number in range(games))
    alone = [(kind, *each) for kind, sample in by_kind.items() for each in sample.alone]
    alone = alone[: games // GAMES_FOR_EACH_ALONE]

    def plan(number: int) -> PlannedGame:
        if number >= games - len(alone):
            return _plan_alone(cast.players[0], *alone[number - games], endings[number], dice)
        return _plan(cast, rota[number % len(rota)], endings[number], dice)

    batches = (list(map(plan, range(games)[at : at + BATCH])) for at in range(0, games, BATCH))
    with _pool_for(games) as pool:

        def play(tables: list[PlannedGame]) -> Iterator[PlayedGame]:
            plans = [table.plan for table in tables]
            play_outs = [by_kind[plan.kind].play_out for plan in plans]
            return pool.map(play_game, play_outs, plans, chunksize=25)

        # The next batch is being played while this one is stored.
        started = ((tables, play(tables)) for tables in batches)
        done, current = 0, next(started, None)
        while current:
            following = next(started, None)
            _store(current[0], list(current[1]))
            told(done := done + len(current[0]))
            current = following


def _pool_for(games: int) -> Executor:
    if games <= BATCH:  # not worth starting processes for
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn"))


def _ending(now: datetime, seasons_ago: int, dice: Random) -> datetime:
    """A moment in the last weeks of a season, or the last weeks of this one so far."""
    year = now.year - seasons_ago
    end = min(now, datetime(year, 12, 31, tzinfo=UTC))
    span = min(timedelta(days=45), end - datetime(year, 1, 1, tzinfo=UTC))
    return end - span * dice.random()


def _plan(cast: Population, kind: str, ended_at: datetime, dice: Random) -> PlannedGame:
    sample = samples()[kind]
    circle, crowd = dice.choice(list(cast.circles.items()))
    in_circle = dice.random() < IN_A_CIRCLE
    if not in_circle:
        crowd = list(dict.fromkeys([*crowd, *dice.sample(cast.players, 2)]))
    size = dice.choice(sample.sizes)
    people = dice.sample(crowd, min(size, len(crowd)))
    sitters: list[Player | None] = list(people)
    if dice.random() < WITH_A_BOT:
        sitters[dice.randrange(1, len(sitters))] = None
    game = _finished_game(kind, people[0], len(sitters), ended_at, dice)
    game.circle = circle if in_circle else None
    character = KINDS[kind].characters.get(sample.bot)
    names = [str(character.name)] if character else BOT_NAMES
    seats = [
        Seat(game=game, number=at, player=player, avatar=player.avatar)
        if player
        else Seat(game=game, number=at, bot=sample.bot, bot_name=dice.choice(names))
        for at, player in enumerate(sitters)
    ]
    _tell_avatars_apart(seats)
    skills = tuple(cast.skills[player] if player else sample.bot_skill for player in sitters)
    human = tuple(at for at, player in enumerate(sitters) if player)
    assert game.option
    plan = Plan(kind, game.seed, game.option, skills, human, dice.getrandbits(32))
    return PlannedGame(game, seats, plan)


def _plan_alone(
    player: Player, kind: str, bot: str, settings: Json, ended_at: datetime, dice: Random
) -> PlannedGame:
    game = _finished_game(kind, player, 2, ended_at, dice)
    game.settings = dict(settings)
    character = KINDS[kind].characters[bot]
    seats = [
        Seat(game=game, number=0, player=player, avatar=player.avatar),
        Seat(game=game, number=1, bot=bot, bot_name=str(character.name), avatar=character.avatar),
    ]
    _tell_avatars_apart(seats)
    assert game.option
    plan = Plan(kind, game.seed, game.option, (1, 0), (0,), dice.getrandbits(32), bot)
    return PlannedGame(game, seats, plan)


def _finished_game(kind: str, host: Player, seats: int, ended_at: datetime, dice: Random) -> Game:
    started_at = ended_at - samples()[kind].length
    game = Game(
        kind=kind,
        status=Status.FINISHED,
        host=host,
        seed=dice.randbytes(32).hex(),
        created_at=started_at,
        started_at=started_at,
        moved_at=ended_at,
        ended_at=ended_at,
    )
    game.option = game.rules.default_option(seats)
    return game


def _tell_avatars_apart(seats: Sequence[Seat]) -> None:
    free = [avatar for avatar in AVATARS if all(seat.avatar != avatar for seat in seats)]
    for at, seat in enumerate(seats):
        if not seat.avatar or any(seat.avatar == other.avatar for other in seats[:at]):
            seat.avatar = free.pop()


def _store(tables: list[PlannedGame], games: list[PlayedGame]) -> None:
    pairs = list(zip(tables, games, strict=True))
    for table, played in pairs:
        table.game.move_count = len(played.moves)
        for seat, columns in zip(table.seats, played.seats, strict=True):
            for column, value in asdict(columns).items():
                setattr(seat, column, value)
    Game.objects.bulk_create(table.game for table in tables)
    Seat.objects.bulk_create(seat for table in tables for seat in table.seats)
    Result.objects.bulk_create(
        result
        for table, played in pairs
        for result in results_of(table.game, table.seats, map(json.loads, played.moves))
    )
    # Raw SQL, because a model instance for each of a million moves costs more than playing them.
    values = "(game_id, number, data, created_at) VALUES (%s, %s, %s, %s)"
    with connection.cursor() as cursor:
        for table, played in pairs:
            at = connection.ops.adapt_datetimefield_value(table.game.ended_at)
            rows = [(table.game.pk, n, data, at) for n, data in enumerate(played.moves, 1)]
            cursor.executemany(f"INSERT INTO {Move._meta.db_table} {values}", rows)
