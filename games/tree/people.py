"""What Christmas Tree keeps about a player, apart from their seats."""

from games.players.models import Player
from games.rules.fields import Json
from games.tree import holidays


def merge(guest: Player, into: Player) -> None:
    guest.holidays.update(player=into)
    if into.holidays.exists():
        for seated in (guest, into):  # whether or not the seats have moved yet
            holidays.set_clocks(seated, into)


def forget(player: Player) -> None:
    player.holidays.all().delete()


def lazy_export(player: Player) -> Json:
    return {
        "holidays": [
            {"from": holiday.began_at.isoformat(), "until": holiday.ends_at.isoformat()}
            for holiday in player.holidays.all()
        ]
    }
