"""A guest's table: as a whole page, or as a fragment that their waiting page turns into."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import translation

from games.parties.models import Guest, Party, PartyTable, Score
from games.rush.views import end_context, phone_context
from games.tables.models import Seat


class Placing(NamedTuple):
    table: PartyTable
    seats: list[Seat]
    own: Seat

    def context(self, party: Party) -> dict[str, Any]:
        at_table = phone_context(self.table.game, self.seats, self.own)
        return {**at_table, "party": party, "table": self.table}

    def fragment(self, party: Party, language: str) -> str:
        context = {**self.context(party), "frame": "parties/frames/bare.html"}
        with translation.override(language):
            return render_to_string("parties/table.html", context)


def placing_of(guest: Guest) -> Placing | None:
    """Where the guest is playing now. A seat that they had in an earlier browser is not theirs."""
    playing = Score.objects.filter(
        guest=guest, seat__player=guest.player_id, seat__conduct="", table__game__ended_at=None
    )
    if guest.removed or not (score := playing.select_related("table__game").first()):
        return None
    seats = list(score.table.game.seats.all())
    return Placing(score.table, seats, next(seat for seat in seats if seat.pk == score.seat_id))


def tablet_context(pair: list[tuple[Guest, Placing | None]], party: Party) -> dict[str, Any]:
    """For a tablet's near and far guests, of whom at least one is playing."""
    first = next(placing for _guest, placing in pair if placing)
    ends = []
    for is_far, (guest, placing) in enumerate(pair):
        end = {"name": guest.name, "is_far": is_far, "prefix": "" if placing is first else "far-"}
        if placing:
            end |= end_context(placing.table.game, placing.seats, placing.own)
        ends.append(end)
    return {**first.context(party), "ends": ends, "apart": True}


def placings(party: Party) -> dict[int | None, Placing]:
    """Where each player sits in the round that is in play, by their id."""
    tables = list(party.latest_tables.filter(game__ended_at=None).select_related("game"))
    seats = defaultdict(list)
    for seat in Seat.objects.filter(game__in=[table.game_id for table in tables]):
        seats[seat.game_id].append(seat)
    return {
        seat.player_id: Placing(table, seats[table.game_id], seat)
        for table in tables
        for seat in seats[table.game_id]
        if not seat.conduct
    }
