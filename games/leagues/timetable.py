"""How a league's time is shared among its rounds, without Django. The final is one of them."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

STARTS = time(10)  # on the first day
ENDS = time(20)  # on the last day, so that the champion is known that evening
USUAL_ROUND = timedelta(days=7)  # the least in which a turn outlasts a night
MOST_ROUNDS = 5  # before the final
SHORTEST_LEAGUE = timedelta(days=6)
LONGEST_LEAGUE = timedelta(days=366)
SHORTEST_ROUND = timedelta(days=1)  # only a long outage squeezes a round this far


def moment(day: date, hour: time, zone: str) -> datetime:
    """In UTC, so that differences hold across a change to summer time."""
    return datetime.combine(day, hour, ZoneInfo(zone)).astimezone(UTC)


def rounds_within(span: timedelta) -> int:
    """The number of rounds before the final."""
    return min(max(span // USUAL_ROUND - 1, 1), MOST_ROUNDS)


def end_of_round(now: datetime, league_ends: datetime, rounds_left: int) -> datetime:
    """A round that starts now gets an even share, so time saved earlier is passed on."""
    ends = now + max((league_ends - now) / rounds_left, SHORTEST_ROUND)
    return ends if ends == league_ends else ends.replace(minute=0, second=0, microsecond=0)


def end_after_outage(round_ends: datetime, began: datetime, ended: datetime) -> datetime:
    """A round absorbs an outage, but keeps at least half of the time that it had left."""
    return max(round_ends, ended + max(round_ends - began, timedelta()) / 2)
