"""The standings of a party, read from its scores."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.parties import scoring
from games.parties.models import PRACTICE_ROUND, Party, Score
from games.parties.scoring import Total


class Entrant(NamedTuple):
    """A guest, as plain values."""

    pk: int
    player_id: int
    known_as: str  # empty if the player is deleted
    avatar: str
    team_id: int | None
    away: bool
    removed: bool
    outside: bool
    superseded: bool
    numbered: bool
    claims: int | None
    replaced_by: int | None
    has_gone: bool  # deleted or banned

    @property
    def name(self) -> str:
        return self.known_as or _("Former player")

    @property
    def may_play(self) -> bool:
        return not (self.removed or self.superseded or self.has_gone)


class Row(NamedTuple):
    place: int
    guest: Entrant
    points: int
    finalist: bool


class TeamRow(NamedTuple):
    name: str
    members: int
    average: float | None


class PhotoFinish(NamedTuple):
    ms: int
    faster: Entrant
    slower: Entrant


@dataclass(frozen=True)
class Standings:
    guests: dict[int, Entrant]  # by id, in order of arrival
    totals: dict[int, Total]  # of those who have been seated since the practice
    rows: list[Row]
    latest: dict[int, int | None]  # the points of everyone seated in the latest round


def guests_of(party: Party) -> dict[int, Entrant]:
    rows = party.guests.values_list(
        "pk", "player_id", "alias", "player__name", "player__avatar", "team_id",
        "away", "removed", "outside", "superseded", "numbered", "claims", "replaced_by",
        "player__deleted", "player__banned",
    )  # fmt: skip
    return {
        pk: Entrant._make((pk, player, alias or name, *as_stored, deleted or banned))
        for pk, player, alias, name, *as_stored, deleted, banned in rows
    }


def standings_of(party: Party) -> Standings:
    """Tables in play count as they stand after their last finished hand."""
    guests = guests_of(party)
    totals: dict[int, Total] = defaultdict(Total)
    latest, finalists = {}, {}
    scores = Score.objects.filter(table__party=party, guest__in=guests).values_list(
        "guest", "table__round", "table__is_final", "points", "lead", "rank"
    )
    for guest, number, is_final, points, lead, rank in scores:
        if number == party.round:
            latest[guest] = points
        if number == PRACTICE_ROUND or guests[guest].removed:
            continue
        total = totals[guest]
        if points is not None:
            total.points += points
            total.lead += lead
            total.rounds += 1
        if is_final:
            finalists[guest] = rank
    # Finalists keep the top places. Until a hand of the final is finished, their points decide.
    leaders = scoring.ranked({guest: totals[guest] for guest in finalists})
    order = scoring.ranked(totals, sorted(leaders, key=lambda guest: finalists[guest] or 0))
    if not any(total.rounds for total in totals.values()):
        order = []
    rows = [
        Row(place, guests[pk], totals[pk].points, pk in finalists)
        for place, pk in enumerate(order, 1)
    ]
    return Standings(guests, dict(totals), rows, latest)


def teams_of(party: Party, standings: Standings) -> list[TeamRow]:
    rows = []
    for team in party.teams.all():
        members = [
            g.pk for g in standings.guests.values() if g.team_id == team.pk and not g.removed
        ]
        average = scoring.team_average(standings.totals.get(pk, Total()) for pk in members)
        rows.append(TeamRow(team.name, len(members), average))
    return sorted(rows, key=lambda row: (row.average is None, -(row.average or 0)))


def closest_finish(party: Party, standings: Standings) -> PhotoFinish | None:
    """The closest photo finish so far, between two guests who have not been removed."""
    for table in party.tables.exclude(closest_ms=None).order_by("closest_ms", "pk")[:5]:
        seated = dict(table.scores.values_list("seat__number", "guest"))
        faster, slower = (standings.guests.get(seated.get(n, 0)) for n in table.closest_seats)
        if table.closest_ms and faster and slower and not (faster.removed or slower.removed):
            return PhotoFinish(table.closest_ms, faster, slower)
    return None
