"""Keeping the stored standings in step with the results."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.db.models import Max, Q, QuerySet

from games.standings.models import OWN_BOARD, Merge, Result, Standing, Step, Turnstile, own_board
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
    # Only these kinds of game, and these players, have rows that the guest's games are part of.
    kinds = set(theirs.values_list("kind", flat=True).distinct())
    met = Result.objects.filter(game__in=theirs.values("game")).exclude(player=None)
    players = {into, *met.values_list("player", flat=True).distinct()}
    games = Result.objects.filter(player=into).values("game")
    theirs.filter(game__in=games).update(player=None)
    theirs.update(player=into)
    last = Result.objects.aggregate(last=Max("pk"))["last"]
    Merge.objects.create(guest=guest, into=into, after_result=last)

    both = Q(player__in=[guest, into])
    totals = Totals(Standing.objects.filter(both, rated_games__gt=0))
    totals.join(guest, into)
    totals.rows.clear()
    for results in by_game(
        Result.objects.filter(game__in=games, kind__in=kinds, player__in=players)
    ):
        own = next(result for result in results if result.player_id == into)
        totals.tally_shared([own])
        totals.tally_own(results, own)
        for other in results:
            if other is not own:
                totals.tally_own([own], other)
    shared_boards = ~Q(board__startswith=OWN_BOARD)
    changed = both & (shared_boards | Q(board__in=[own_board(pk) for pk in players]))
    changed |= Q(board__in=[own_board(guest), own_board(into)], player__in=players)
    _replace(Standing.objects.filter(changed, kind__in=kinds), totals.standings())


def by_game(results: QuerySet[Result]) -> Iterator[list[Result]]:
    in_order = results.order_by("pk").iterator(BATCH)
    return (list(group) for _game, group in groupby(in_order, lambda result: result.game_id))


def _replace(stored: QuerySet[Standing], rows: Iterable[Standing]) -> None:
    stored.delete()
    Standing.objects.bulk_create(rows, BATCH)
