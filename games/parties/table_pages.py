"""A guest's table: as a whole page, or as a fragment that their waiting page turns into."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import translation

from games.parties.models import Party, PartyTable
from games.rush.views import phone_context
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
