"""What becomes of a person's leagues when they merge, export or leave."""

from games.leagues import entries
from games.leagues.table import table_of
from games.players.models import Player
from games.rules.fields import Json
from games.tables.store import lock_unfinished


def merge(guest: Player, into: Player) -> None:
    """Where both entered a league, `into` plays on and the guest drops out, unless `into` had."""
    lock_unfinished(guest, into)
    for entry in guest.league_entries.filter(superseded=False).select_related("league"):
        league = entry.league
        if twin := into.league_entries.filter(league=league, superseded=False).first():
            spare = twin if twin.left_at else entry
            if not league.ended_at and not spare.left_at:
                entries.drop_out(league, [spare])
            league.entries.filter(pk=spare.pk).update(superseded=True)
    guest.league_entries.update(player=into)


def forget(player: Player) -> None:
    """Once a league has started their row stays, without a name, as its games do."""
    for entry in player.league_entries.filter(league__ended_at=None, left_at=None):
        entries.drop_out(entry.league, [entry])


def lazy_export(player: Player) -> list[Json]:
    return [
        {
            "circle": entry.league.circle.name,
            "last_day": entry.league.last_day,
            "signed_up_at": entry.created_at,
            "left_at": entry.left_at,
            "games": list(entry.seats.order_by("game").values_list("game__slug", flat=True)),
            "points": row.points,
            "rank": row.rank if entry.league.has_started else None,
            "champion": entry.is_champion,
        }
        for entry in player.league_entries.select_related("league__circle")
        for row in table_of(entry.league).rows
        if row.entry == entry
    ]
