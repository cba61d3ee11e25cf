"""The leagues' part of `xmas verify`. Their games are replayed with all the others."""

from collections import Counter
from collections.abc import Iterator

from django.db import transaction

from games.leagues import store
from games.leagues.draw import GAMES_IN_A_ROUND
from games.leagues.models import League
from games.leagues.table import table_of
from games.tables.models import Seat


def faults(**kwargs: object) -> list[str]:
    found: list[str] = []
    for pk in list(League.objects.order_by("pk").values_list("pk", flat=True)):
        with transaction.atomic():  # so that no round starts while it is being read
            this = League.objects.filter(pk=pk)
            for league in store.lock_all(this) or this:
                found += (f"League {pk}: {fault}." for fault in _faults_of(league))
    return found


def _faults_of(league: League) -> Iterator[str]:
    if Seat.objects.filter(game__fixture__league=league, league_entries=None).exists():
        yield "one of its games has a seat that belongs to no entry"
        return
    table = table_of(league)
    games = Counter(
        (each.round, side.row.entry.pk) for each in table.matches for side in each.sides
    )
    for number in range(1, min(league.round, league.rounds) + 1):
        for row in table.rows:
            count = games[number, row.entry.pk]
            if count != GAMES_IN_A_ROUND and (count or not row.entry.left_at):
                yield f"entry {row.entry.pk} has {count} games in round {number}"
    in_play = league.fixtures.filter(game__ended_at=None)
    if (in_play if league.ended_at else in_play.exclude(round=league.round)).exists():
        yield "a game is in play after its round"
    due = [table.champion] if league.ended_at and table.champion else []
    if [row for row in table.rows if row.entry.is_champion] != due:
        yield "its stored champion is not the one that its games give"
