"""Keeping the stored standings in step with the results."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, Model, Q, QuerySet

from games.standings.models import Merge, Result, Standing, Step, Turnstile, own_board
from games.standings.totals import Totals, own_leaderboards, rated_leaderboards

BATCH = 2000


def lock() -> None:
    """Lock the standings until the transaction ends. Lock any games before calling this."""
    Turnstile.objects.select_for_update().get_or_create(pk=1)


def count_game(results: Sequence[Result]) -> None:
    """Count one game's stored results."""
    keys = {
        key
        for result in results
        for key in (*rated_leaderboards(result), *own_leaderboards(result))
    }
    stored = Standing.objects.filter(
        player__in=[result.player_id for result in results],
        board__in={key.board for key in keys},
        kind=results[0].kind,
        season__in={key.season for key in keys},
    )
    totals = Totals(stored)
    Step.objects.bulk_create(totals.rate(results))
    totals.tally(results)
    _replace(stored, totals.standings())


def merge(guest: int, into: int) -> None:
    """Give a guest's results to another player. No rating that anyone has seen changes."""
    lock()
    theirs = Result.objects.filter(player=guest)
    if not theirs.exists():
        return
    games = Result.objects.filter(player=into).values("game")
    theirs.filter(game__in=games).update(player=None)
    theirs.update(player=into)
    last = Result.objects.aggregate(last=Max("pk"))["last"]
    Merge.objects.create(guest=guest, into=into, after_result=last)

    both = Q(player__in=[guest, into])
    totals = Totals(Standing.objects.filter(both, rated_games__gt=0))
    totals.join(guest, into)
    totals.rows.clear()
    for results in _by_game(Result.objects.filter(game__in=games)):
        totals.tally(results)
    board = own_board(into)
    _replace(
        Standing.objects.filter(both | Q(board__in=[own_board(guest), board])),
        (row for row in totals.standings() if row.player_id == into or row.board == board),
    )


class Rebuilt(NamedTuple):
    games: int
    corrected: int  # how many stored rows were wrong, missing or extra


@transaction.atomic
def rebuild() -> Rebuilt:
    """Work out every rating and total again from the results, in the order that they counted."""
    lock()
    totals, steps, games = Totals(), [], 0
    merges = deque(Merge.objects.order_by("pk"))
    for results in _by_game(Result.objects.all()):
        while merges and merges[0].after_result < results[0].pk:
            joined = merges.popleft()
            totals.join(joined.guest, joined.into)
        steps += totals.rate(results)
        totals.tally(results)
        games += 1
    for joined in merges:
        totals.join(joined.guest, joined.into)
    corrected = _correct(Standing, totals.standings(), ("board", "kind", "season", "player_id"))
    return Rebuilt(games, corrected + _correct(Step, steps, ("result_id", "circle_id")))


def _by_game(results: QuerySet[Result]) -> Iterator[list[Result]]:
    in_order = results.order_by("pk").iterator(BATCH)
    return (list(group) for _game, group in groupby(in_order, lambda result: result.game_id))


def _replace(stored: QuerySet[Standing], rows: Iterable[Standing]) -> None:
    stored.delete()
    Standing.objects.bulk_create(rows, BATCH)


def _correct(model: type[Model], rows: Iterable[Model], key: tuple[str, ...]) -> int:
    """Make the table hold exactly `rows`, touching only those that differ. Returns how many."""
    columns = [field.attname for field in model._meta.fields if not field.primary_key]
    table: Any = model._default_manager
    missing = {tuple(getattr(row, name) for name in key): row for row in rows}
    wrong = {}
    for stored in table.values("pk", *columns).iterator(BATCH):
        identity = tuple(stored[name] for name in key)
        row = missing.get(identity)
        if row and all(getattr(row, name) == stored[name] for name in columns):
            del missing[identity]
        else:
            wrong[stored["pk"]] = identity
    ids = list(wrong)
    for start in range(0, len(ids), BATCH):
        table.filter(pk__in=ids[start : start + BATCH]).delete()
    table.bulk_create(missing.values(), BATCH)
    return len({*wrong.values(), *missing})
