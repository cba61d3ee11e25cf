"""A table's own clock, which stands still while the server is held up.

A timer that is overdue shows that the server is late. The clock never runs past such a timer, so no
countdown, patience or timeout is used up by a delay that no player caused.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from games.rush.live.timers import Clock, Handle

GRACE = 0.005  # a timer may be this late on an idle server
PRECISION = 0.002  # an event loop rounds its timers to whole milliseconds
STALLS_KEPT = 1000  # more than one race can have


class Stall(NamedTuple):
    at: float  # by the table's clock
    seconds: float


class OwnClock:
    def __init__(self, real: Clock) -> None:
        self.real = real
        self.lost = 0.0  # how many seconds it is behind the real clock
        self.stalls: deque[Stall] = deque(maxlen=STALLS_KEPT)
        self.due: dict[_Timer, float] = {}

    def time(self) -> float:
        now = self.real.time() - self.lost
        latest = min(self.due.values(), default=now) + GRACE
        if now <= latest + PRECISION:
            return min(now, latest)
        self.lost += now - latest
        self.stalls.append(Stall(latest, now - latest))
        return latest

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Handle:
        return _Timer(self, delay, callback)

    def stalls_since(self, moment: float) -> list[Stall]:
        self.time()
        return [stall for stall in self.stalls if stall.at > moment]


class _Timer:
    def __init__(self, clock: OwnClock, delay: float, callback: Callable[[], object]) -> None:
        self.clock, self.callback = clock, callback
        clock.due[self] = clock.time() + delay
        self.handle = clock.real.call_later(delay, self._fire)

    def _fire(self) -> None:
        left = self.clock.due[self] - self.clock.time()
        if left > PRECISION:
            self.handle = self.clock.real.call_later(left, self._fire)
        else:
            del self.clock.due[self]
            self.callback()

    def cancel(self) -> None:
        self.clock.due.pop(self, None)
        self.handle.cancel()
