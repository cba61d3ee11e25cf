"""Replaying the games of finished parties, to confirm their scores and places."""

from collections.abc import Iterator

from games.parties.models import Party, PartyTable, Stage
from games.parties.scoring import LEVEL
from games.parties.standings import standings_of
from games.parties.tallying import table_scores
from games.rules.errors import IllegalMoveError
from games.tables.store import position_of


def faults(**kwargs: object) -> Iterator[str]:
    for party in Party.objects.filter(stage=Stage.OVER).order_by("pk"):
        for table in party.tables.select_related("game"):
            if not _matches(table):
                yield f"Party {party.pk}: the scores at {table} do not match its moves."
        due = [(row.guest.pk, row.place, row.points) for row in standings_of(party).rows]
        placed = party.guests.exclude(place=None).order_by("place")
        if list(placed.values_list("pk", "place", "points")) != due:
            yield f"Party {party.pk}: its stored places do not match its scores."


def _matches(table: PartyTable) -> bool:
    try:
        due = table_scores(position_of(table.game))
    except IllegalMoveError:
        return False
    stored = list(table.scores.order_by("seat__number").values_list("points", "lead", "rank"))
    return stored == due or (due[0][0] is None and stored == [(LEVEL, 0, None)] * len(due))
