"""What an early grab, or the wrong words, cost."""

from collections import Counter

FREEZE = 2.0
WRONG_WORDS_FREEZE = 1.0
PENALTY_MS = 300
CHEATING = 3


class Coal:
    def __init__(self, strict: bool) -> None:
        self.limit = 1 if strict else CHEATING
        self.lumps: Counter[int] = Counter()  # in this hand
        self.owed_ms: Counter[int] = Counter()  # until that seat's next race
        self.frozen: dict[int, str] = {}  # and why

    def give(self, seat: int) -> bool:
        """Add a lump, and say whether that makes a cheat."""
        self.lumps[seat] += 1
        self.owed_ms[seat] += PENALTY_MS
        return self.lumps[seat] >= self.limit

    def collect_ms(self, seat: int) -> int:
        return self.owed_ms.pop(seat, 0)

    def can_afford(self, seat: int) -> bool:
        return self.lumps[seat] + 1 < self.limit
