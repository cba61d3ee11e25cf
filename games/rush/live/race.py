"""The race for the tokens. The slowest reaction loses, whatever order the packets arrive in."""

from collections.abc import Callable, Mapping, Sequence

from games.rush.live.own_clock import GRACE, Stall

TIMEOUT = 5.0
FASTEST_MS = 100
SLACK_MS = 50
MAX_ALLOWANCE_MS = 1000
WATCH = 0.01  # during a race, the table checks this often that it is running on time
IN_TRANSIT = 0.06  # a message may be inside the server for this long, by the table's clock
LONGEST_STALL = 2.0  # after a longer one, a device may have given up its connection


def allowance_ms(round_trip_ms: float) -> float:
    return min(round_trip_ms + SLACK_MS, MAX_ALLOWANCE_MS)


class Race:
    def __init__(self, first: int, handicaps: Mapping[int, int], began: float) -> None:
        """`first` made four of a kind. `handicaps` is each racer's coal minus head start, in ms."""
        self.first, self.handicaps, self.began = first, handicaps, began
        self.reactions: dict[int, int] = {}  # in order of arrival
        # Quicker reactions that a stall would explain, but that exceed the largest allowance.
        self.unproven: dict[int, int] = {}

    def grab(
        self,
        seat: int,
        now: float,
        reported_ms: int | None,
        round_trip_ms: float,
        stalls: Sequence[Stall] = (),
    ) -> bool:
        """Record a grab, and return whether it counted.

        `reported_ms` is the device's own timing, or None if it had not yet drawn the signal.
        `stalls` are the server's, since the race began. `now` does not include them.
        """
        if seat not in self.handicaps or seat in self.reactions:
            return False
        elapsed = (now - self.began + sum(stall.seconds for stall in stalls)) * 1000
        allowance, least = self._held_up_ms(now, stalls), float(FASTEST_MS)
        if reported_ms is not None:
            allowance += allowance_ms(round_trip_ms)
            least = max(least, min(reported_ms, TIMEOUT * 1000))
        self.reactions[seat] = round(max(least, elapsed - min(allowance, MAX_ALLOWANCE_MS)))
        if (claimed := round(max(least, elapsed - allowance))) < self.reactions[seat]:
            self.unproven[seat] = claimed
        return True

    def grab_late(
        self,
        seat: int,
        now: float,
        reported_ms: int | None,
        round_trip_ms: float,
        stalls: Sequence[Stall],
    ) -> int | None:
        """Record and return the reaction of a loser who grabs after the race, if it is proven."""
        self.grab(seat, now, reported_ms, round_trip_ms, stalls)
        if seat in self.unproven:
            del self.unproven[seat], self.reactions[seat]
        return self.reactions.get(seat)

    def _held_up_ms(self, now: float, stalls: Sequence[Stall]) -> float:
        """How long the server may have held up the signal, and a grab that it reads `now`.

        A stall between those two moments delayed neither, so it excuses nothing.
        """
        return 1000 * sum(
            stall.seconds + WATCH + GRACE  # it may have begun just after the last check
            for stall in stalls
            if not self.began + IN_TRANSIT < stall.at < now - IN_TRANSIT
        )

    @property
    def is_loser_proven(self) -> bool:
        """Whether the same player loses, whichever of the unproven reactions are true."""
        if self.missing or (loser := self.finishers[-1]) not in self.unproven:
            return True
        return self._fastest_first({**self.reactions, loser: self.unproven[loser]})[-1] == loser

    def accept_losers_report(self) -> None:
        """Give a proven loser the reaction that they reported, since it changes no place."""
        if not self.missing and (loser := self.finishers[-1]) in self.unproven:
            self.reactions[loser] = self.unproven[loser]

    @property
    def is_quickest_proven(self) -> bool:
        """Whether the same racer is the quickest, whichever of the unproven reactions are true."""
        if not self.unproven:
            return True
        quickest = self.finishers[0]
        return all(
            self._time(seat, ms) >= (self.time_of(quickest) or 0)
            for seat, ms in self.unproven.items()
            if seat != quickest
        )

    @property
    def proven_reactions(self) -> dict[int, int]:
        return {seat: ms for seat, ms in self.reactions.items() if seat not in self.unproven}

    def time_of(self, seat: int) -> int | None:
        return self._time(seat, self.reactions[seat]) if seat in self.reactions else None

    def _time(self, seat: int, reaction_ms: int) -> int:
        return max(0, reaction_ms + self.handicaps[seat])

    @property
    def finishers(self) -> list[int]:
        return self._fastest_first(self.reactions)

    def _fastest_first(self, reactions: Mapping[int, int]) -> list[int]:
        """The sort is stable, so ties go by arrival."""
        return sorted(reactions, key=lambda seat: self._time(seat, reactions[seat]))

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
