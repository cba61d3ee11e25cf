"""The race for the tokens. The slowest reaction loses, whatever order the packets arrive in."""

from collections.abc import Callable, Mapping

TIMEOUT = 5.0
FASTEST_MS = 100
SLACK_MS = 50
MAX_ALLOWANCE_MS = 1000


def allowance_ms(round_trip_ms: float) -> float:
    return min(round_trip_ms + SLACK_MS, MAX_ALLOWANCE_MS)


class Race:
    def __init__(self, first: int, handicaps: Mapping[int, int], began: float) -> None:
        """`first` made four of a kind. `handicaps` is each racer's coal minus head start, in ms."""
        self.first, self.handicaps, self.began = first, handicaps, began
        self.reactions: dict[int, int] = {}  # in order of arrival

    def grab(self, seat: int, now: float, reported_ms: int | None, round_trip_ms: float) -> bool:
        """Record a grab, and return whether it counted.

        `reported_ms` is the device's own timing, or None if it had not yet drawn the signal.
        """
        if seat not in self.handicaps or seat in self.reactions:
            return False
        elapsed = (now - self.began) * 1000
        if reported_ms is not None:
            elapsed = max(min(reported_ms, TIMEOUT * 1000), elapsed - allowance_ms(round_trip_ms))
        self.reactions[seat] = round(max(elapsed, FASTEST_MS))
        return True

    def time_of(self, seat: int) -> int | None:
        if seat not in self.reactions:
            return None
        return max(0, self.reactions[seat] + self.handicaps[seat])

    @property
    def finishers(self) -> list[int]:
        """Fastest first. The sort is stable, so ties go by arrival."""
        return sorted(self.reactions, key=lambda seat: self.time_of(seat) or 0)

    @property
    def missing(self) -> list[int]:
        return [seat for seat in self.handicaps if seat not in self.reactions]

    def awaits_loser(self, seat: int, now: float) -> bool:
        """Whether this is the loser's late grab, and so still worth timing.

        It never is in a game of two, because the loser was shown no signal.
        """
        return len(self.handicaps) > 1 and self.missing == [seat] and now - self.began <= TIMEOUT

    def ends_at(self, round_trip_ms: Callable[[int], float]) -> float:
        """The time after which no further grab could change who loses."""
        missing = self.missing
        if len(missing) > 1:
            return self.began + TIMEOUT
        slowest = max((self.time_of(seat) or 0 for seat in self.reactions), default=0)
        if not missing or slowest <= max(0, FASTEST_MS + self.handicaps[missing[0]]):
            return self.began
        to_beat = slowest - self.handicaps[missing[0]]
        wait_ms = to_beat + allowance_ms(round_trip_ms(missing[0]))
        return self.began + min(wait_ms / 1000, TIMEOUT)
