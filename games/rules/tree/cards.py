"""The deck of Christmas Tree, and what its sets are worth."""

from collections.abc import Iterable

Cards = tuple[str, ...]

ITEMS = ("bell", "candy", "gift", "reindeer", "snowman", "stocking", "tree")
SANTA = "santa"
CARDS = (*ITEMS, SANTA)
DECK: Cards = (*(item for item in ITEMS for _ in range(12)), *[SANTA] * 5)

ROW_SIZES = (1, 2, 3, 5, 7)
STARTING_HAND = 3
SMALLEST_SET = 3
DEFAULT_TARGETS = {2: 15, 3: 12, 4: 9, 5: 7}
QUIET_ROUNDS = 5


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=CARDS.index))


def vp_for(size: int) -> int:
    """The VP for a set of `size` cards, Santas included."""
    if size >= 6:
        return 3
    if size == 5:
        return 2
    return 1 if size >= SMALLEST_SET else 0


def rows_in_reach(hand: Cards, rows: tuple[Cards, ...]) -> list[int]:
    """The rows, from 1, that have cards and that this hand can pay for."""
    return [number for number, row in enumerate(rows, 1) if row and number - 1 <= len(hand)]


def can_score(hand: Cards) -> bool:
    return max(hand.count(item) for item in ITEMS) + hand.count(SANTA) >= SMALLEST_SET


def must_skip(hand: Cards, rows: tuple[Cards, ...]) -> bool:
    return not rows_in_reach(hand, rows) and not can_score(hand)
