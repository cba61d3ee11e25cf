"""Quiet hours and other times of day, on the player's own wall clock."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from games.notices.models import Preferences
from games.players.models import Player

DAY = timedelta(days=1)
TIME_TO_ACT = timedelta(minutes=30)


def before_quiet_hours(player: Player, when: datetime, earliest: datetime) -> datetime:
    """Move `when` out of quiet hours, to just before they begin, but not before `earliest`.

    If they had already begun by `earliest`, no earlier time is better, so `when` is returned.
    """
    period = _quiet_period_at(Preferences.of(player), player, when)
    if period is None or period[0] <= earliest:
        return when
    return max(period[0] - TIME_TO_ACT, earliest)


def after_quiet_hours(preferences: Preferences, player: Player, when: datetime) -> datetime:
    period = _quiet_period_at(preferences, player, when)
    return period[1] if period else when


def next_time(player: Player, at: time, after: datetime) -> datetime:
    """The first moment from `after` on at which the player's clock shows `at`."""
    zone = ZoneInfo(player.time_zone)
    today = after.astimezone(zone).date()
    moment = _moment(today, at, zone)
    return moment if moment >= after else _moment(today + DAY, at, zone)


def _quiet_period_at(
    preferences: Preferences, player: Player, when: datetime
) -> tuple[datetime, datetime] | None:
    if not preferences.quiet:
        return None
    zone = ZoneInfo(player.time_zone)
    start, end = preferences.quiet_from, preferences.quiet_until
    today = when.astimezone(zone).date()
    for day in (today - DAY, today):
        began = _moment(day, start, zone)
        ends = _moment(day + DAY if end < start else day, end, zone)
        if began <= when < ends:
            return began, ends
    return None


def _moment(day: date, at: time, zone: ZoneInfo) -> datetime:
    # In UTC, because Python compares and adds within one zone by the wall clock.
    return datetime.combine(day, at, zone).astimezone(UTC)
