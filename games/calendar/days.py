"""Which days have doors, and what day it is for a player."""

from datetime import UTC, date, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.players.models import Player

DAY = timedelta(days=1)
DECEMBER = 12
ADVENT_DOORS = 24
RECENT_DAYS = 7
DAYS_AHEAD = 3  # of UTC, whose tomorrow has already begun in some places
FURTHEST_WEST, FURTHEST_EAST = timedelta(hours=-12), timedelta(hours=14)


def today_for(player: Player) -> date:
    return timezone.localdate(timezone=ZoneInfo(player.time_zone))


def depends_on_zone(day: date) -> bool:
    """Whether this day has begun in some places, and not yet in others."""
    now = timezone.now().astimezone(UTC)
    return (now + FURTHEST_WEST).date() < day <= (now + FURTHEST_EAST).date()


def advent(year: int) -> list[date]:
    return [date(year, DECEMBER, number) for number in range(1, ADVENT_DOORS + 1)]


def in_advent(day: date) -> bool:
    return day.month == DECEMBER and day.day <= ADVENT_DOORS


def recent(today: date) -> list[date]:
    """The last week, latest first."""
    return [today - DAY * back for back in range(RECENT_DAYS)]


def wanted() -> list[date]:
    """The days that must have a door by now, nearest first. A site may be new on the 10th."""
    today = timezone.localdate(timezone=UTC)
    days = {today + DAY * ahead for ahead in range(-RECENT_DAYS, DAYS_AHEAD + 1)}
    days |= {day for day in advent((today - DAY).year) if day <= today}
    return sorted(days, key=lambda day: (abs(day - today), day))


def level_of(day: date) -> str:
    """December begins gently, and nobody should be stumped on Christmas Eve."""
    if not in_advent(day):
        return "usual"
    if day.day <= 4:
        return "gentle"
    return "easy" if day.day <= 10 or day.day == ADVENT_DOORS else "usual"
