"""A season is a calendar year: in a circle's time zone, or else in UTC."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.players.models import Circle


def zone_of(circle: Circle | None) -> tzinfo:
    return ZoneInfo(circle.time_zone) if circle else UTC


def season_at(moment: datetime, circle: Circle | None = None) -> int:
    return moment.astimezone(zone_of(circle)).year


def this_season(circle: Circle | None = None) -> int:
    return season_at(timezone.now(), circle)


def new_year(season: int, circle: Circle) -> datetime:
    return datetime(season, 1, 1, tzinfo=zone_of(circle))
