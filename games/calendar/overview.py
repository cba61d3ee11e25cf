"""A player's own calendar: the Advent doors, and the last week's."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from games.calendar import days
from games.calendar.progress import Progress, progress_by_day
from games.players.models import Player


class Tile(NamedTuple):
    day: date
    progress: Progress
    is_today: bool
    has_come: bool


@dataclass(frozen=True)
class Advent:
    year: int
    tiles: list[Tile]

    @property
    def opened(self) -> list[int]:
        """The numbers of the doors whose part of the picture is shown."""
        return [tile.day.day for tile in self.tiles if tile.progress.finished]

    @property
    def stars(self) -> int:
        return sum(tile.progress.stars for tile in self.tiles)


def tiles(player: Player | None, shown: list[date], today: date) -> list[Tile]:
    pk = player.pk if player else 0
    own = progress_by_day([pk], shown)[pk]
    return [
        Tile(day, own[day], day == today, day <= today or bool(own[day].tries)) for day in shown
    ]


def advent_of(player: Player | None, year: int, today: date) -> Advent:
    return Advent(year, tiles(player, days.advent(year), today))


def advent_years(player: Player | None, today: date) -> list[int]:
    """The years in which the player opened an Advent door, and this one in December."""
    years = {today.year} if today.month == days.DECEMBER else set()
    if player:
        played = player.tries.filter(number=1).values_list("door__day", flat=True)
        years |= {day.year for day in played if days.in_advent(day)}
    return sorted(years, reverse=True)
