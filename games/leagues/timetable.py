"""How a league's time is shared among its rounds, without Django. The final is one of them."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from games.rules.tree import DEFAULT_TARGETS

STARTS = time(10)  # on the first day
ENDS = time(20)  # on the last day, so that the champion is known that evening
USUAL_ROUND = timedelta(days=7)  # the least that suits people who look in once a day
WHOLE_GAME = timedelta(days=14)  # what they need to reach the usual target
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


def target_for(seats: int, time_for_game: timedelta) -> int:
    """Less time means a lower target and so fewer turns, down to half of the usual target."""
    usual = DEFAULT_TARGETS[seats]
    return min(max(usual * time_for_game // WHOLE_GAME, usual // 2), usual)


def end_after_outage(round_ends: datetime, began: datetime, ended: datetime) -> datetime:
    """A round absorbs an outage, but keeps at least half of the time that it had left."""
    return max(round_ends, ended + max(round_ends - began, timedelta()) / 2)
