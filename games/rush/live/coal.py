"""The penalties for grabbing early (a lump of coal) and for saying the wrong words."""

from collections import Counter
from collections.abc import Iterable
from math import inf

FREEZE = 2.0
WRONG_WORDS_FREEZE = 1.0
PENALTY_MS = 300
CHEATING = 3


class Coal:
    def __init__(self, strict: bool, endless: bool = False) -> None:
        """With `endless`, no number of lumps counts as cheating."""
        self.limit = inf if endless else 1 if strict else CHEATING
        self.lumps: Counter[int] = Counter()  # in this hand
        self.owed_ms: Counter[int] = Counter()  # added to that seat's time in its next race
        self.collected_ms: dict[int, int] = {}  # what was added in that seat's latest race
        self.frozen: dict[int, str] = {}  # the reason why each frozen seat is frozen

    def give(self, seat: int) -> bool:
        """Give the seat a lump of coal. Returns whether it now has enough to count as cheating."""
        self.lumps[seat] += 1
        self.owed_ms[seat] += PENALTY_MS
        return self.lumps[seat] >= self.limit

    def collect_ms(self, seat: int) -> int:
        self.collected_ms[seat] = self.owed_ms.pop(seat, 0)
        return self.collected_ms[seat]

    def owe_again(self, seats: Iterable[int]) -> None:
        """Undo `collect_ms` for these seats, because their race did not count."""
        for seat in seats:
            self.owed_ms[seat] += self.collected_ms.pop(seat)

    def can_afford(self, seat: int) -> bool:
        return self.lumps[seat] + 1 < self.limit
