"""Timers on a clock that is passed in. An asyncio loop satisfies `Clock`."""

from collections.abc import Callable
from typing import Protocol


class Handle(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float: ...
    def call_later(self, delay: float, callback: Callable[[], object], /) -> Handle: ...


class Timers:
    """Named timers. Setting a name again replaces its timer."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.pending: dict[object, Handle] = {}

    def __contains__(self, name: object) -> bool:
        return name in self.pending

    def set(self, name: object, seconds: float, action: Callable[[], object]) -> None:
        def fire() -> None:
            del self.pending[name]
            action()

        if name in self.pending:
            self.pending[name].cancel()
        self.pending[name] = self.clock.call_later(seconds, fire)

    def clear(self) -> None:
        while self.pending:
            self.pending.popitem()[1].cancel()
