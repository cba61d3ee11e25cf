"""Working out every rating and total again from the results, while people go on playing.

Counting and comparing take no lock. Wrong rows are then corrected a few at a time, each time under
the standings' lock and after counting any games that have ended meanwhile.
"""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from games.players.models import Circle
from games.standings.models import OWN_BOARD, Merge, Result, Standing, Step, own_board
from games.standings.totals import Totals
from games.standings.updating import by_game, lock

RESULTS_AT_ONCE = 500  # counted and compared
PLAYERS_AT_ONCE = 50  # whose rows are corrected under one lock
PAUSE_SECONDS = 0.15  # SQLite has no queue: a waiting writer tries again every 0.1 s
STANDING_KEY = ("player_id", "board", "kind", "season")
STEP_KEY = ("result_id", "circle_id")

Key = tuple[Any, ...]


class Rebuilt(NamedTuple):
    games: int
    corrected: int  # how many stored rows were wrong, missing or extra


def rebuild() -> Rebuilt:
    """Count every result again in its order, and correct the stored rows that differ."""
    corrections = Corrections()
    while True:
        with suppress(ResultsChangedError):
            corrections.begin()
            shared = SharedBoards(corrections)
            shared.correct()
            # One player at a time, because these boards together have a row for each pair.
            for player_id in _board_owners():
                OwnBoard(corrections, player_id).correct()
            return Rebuilt(shared.games, corrections.count)


def _board_owners() -> list[int]:
    """The players who have a leaderboard of their own, or should have."""
    boards = Standing.objects.filter(board__startswith=OWN_BOARD).values_list("board", flat=True)
    players = Result.objects.exclude(player=None).values_list("player", flat=True).distinct()
    return sorted({*players, *(int(each.removeprefix(OWN_BOARD)) for each in boards.distinct())})


class ResultsChangedError(Exception):
    """A merge, or the deletion of a circle, has changed results that were already counted."""


class Corrections:
    """Writes the corrections, and counts them."""

    def __init__(self) -> None:
        self.count = 0
        self.locked_for = 0.0  # seconds, since the last pause

    def begin(self) -> None:
        self.merges = list(Merge.objects.order_by("pk"))
        self.circles: set[int] = set()  # those of the results counted so far

    @contextmanager
    def locked(self) -> Iterator[None]:
        began = time.monotonic()
        with transaction.atomic():
            lock()
            circles_left = Circle.objects.filter(pk__in=self.circles).count()
            if Merge.objects.count() != len(self.merges) or circles_left != len(self.circles):
                raise ResultsChangedError
            yield
        if not connection.in_atomic_block:
            self.locked_for += time.monotonic() - began
            if self.locked_for > PAUSE_SECONDS:
                time.sleep(PAUSE_SECONDS)
                self.locked_for = 0

    def apply(self, stored: QuerySet[Any], rows: Iterable[Model], key: Sequence[str]) -> None:
        """Make `stored` hold exactly `rows`, touching only those that differ."""
        wrong, missing = _differences(stored, rows, key)
        if wrong or missing:
            with self.locked():
                stored.filter(pk__in=wrong).delete()
                for row in missing.values():
                    row.pk = None  # it may have been stored before, and changed since
                stored.bulk_create(missing.values())
            self.count += len({*wrong.values(), *missing})


class Recount(ABC):
    """Some leaderboards: their `stored` rows, and the `results` that those should add up to."""

    def __init__(
        self, corrections: Corrections, results: QuerySet[Result], stored: QuerySet[Standing]
    ) -> None:
        self.corrections, self.results, self.stored = corrections, results, stored
        self.totals, self.last_result, self.games = Totals(), 0, 0

    @abstractmethod
    def count(self, games: list[list[Result]]) -> None: ...

    def catch_up(self) -> set[int | None]:
        """Count the games that have not been counted yet. Returns their players."""
        players: set[int | None] = set()
        while games := self._next_games():
            results = [result for game in games for result in game]
            players.update(result.player_id for result in results)
            self.corrections.circles.update(each.circle_id for each in results if each.circle_id)
            self.count(games)
            self.last_result, self.games = results[-1].pk, self.games + len(games)
        return players

    def _next_games(self) -> list[list[Result]]:
        # A query for each batch, since SQLite cannot begin a write while an older read is open.
        later = self.results.filter(pk__gt=self.last_result).order_by("pk")[:RESULTS_AT_ONCE]
        return list(by_game(Result.objects.filter(game__in=later.values("game"))))

    def correct(self) -> None:
        self.catch_up()
        wrong, missing = _differences(self.stored, self.totals.standings(), STANDING_KEY)
        suspects: set[int | None] = {key[0] for key in (*wrong.values(), *missing)}
        while suspects:
            with self.corrections.locked():
                suspects |= self.catch_up()  # their new ratings may rest on someone's wrong one
                players = set(islice(suspects, PLAYERS_AT_ONCE))
                rows = self.totals.standings(players)
                self.corrections.apply(self.stored.filter(player__in=players), rows, STANDING_KEY)
                suspects -= players


class SharedBoards(Recount):
    """The site's and the circles' leaderboards, and each game's changes of rating."""

    def __init__(self, corrections: Corrections) -> None:
        stored = Standing.objects.exclude(board__startswith=OWN_BOARD)
        super().__init__(corrections, Result.objects.all(), stored)
        self.merges = deque(corrections.merges)

    def count(self, games: list[list[Result]]) -> None:
        steps = []
        for results in games:
            self._merge_before(results[0].pk)
            steps += self.totals.rate(results)
            self.totals.tally_shared(results)
        last = games[-1][-1].pk
        self._merge_before(last + 1)
        stored = Step.objects.filter(result__gt=self.last_result, result__lte=last)
        self.corrections.apply(stored, steps, STEP_KEY)

    def _merge_before(self, result_id: int) -> None:
        while self.merges and self.merges[0].after_result < result_id:
            merge = self.merges.popleft()
            self.totals.join(merge.guest, merge.into)


class OwnBoard(Recount):
    def __init__(self, corrections: Corrections, player_id: int) -> None:
        stored = Standing.objects.filter(board=own_board(player_id))
        super().__init__(corrections, Result.objects.filter(player=player_id), stored)
        self.player_id = player_id

    def count(self, games: list[list[Result]]) -> None:
        for results in games:
            viewer = next(each for each in results if each.player_id == self.player_id)
            self.totals.tally_own(results, viewer)


def _differences(
    stored: QuerySet[Any], rows: Iterable[Model], key: Sequence[str]
) -> tuple[dict[int, Key], dict[Key, Model]]:
    """The keys of the stored rows that are wrong or extra, by id; and the rows to add, by key."""
    columns = [field.attname for field in stored.model._meta.fields if not field.primary_key]
    missing = {tuple(getattr(row, name) for name in key): row for row in rows}
    wrong = {}
    for found in stored.values("pk", *columns).iterator():
        identity = tuple(found[name] for name in key)
        row = missing.get(identity)
        if row and all(getattr(row, name) == found[name] for name in columns):
            del missing[identity]
        else:
            wrong[found["pk"]] = identity
    return wrong, missing
