"""Cards packed into one integer, four bits per kind, so that moving cards is addition."""

from collections.abc import Iterable

from games.rules.tree import CARDS, ITEMS, SANTA, Cards, Move, Score, Set, Skip, Take

SHIFT = {card: 4 * index for index, card in enumerate(CARDS)}
ONE = {card: 1 << shift for card, shift in SHIFT.items()}
NAME = {one: card for card, one in ONE.items()}
ITEM_SHIFTS = tuple(SHIFT[item] for item in ITEMS)
SANTAS = SHIFT[SANTA]

# A hand is looked up in two halves, since a half has few enough values to cache them all.
HALF, LOW = 16, 0xFFFF

Pay = tuple[int, ...]  # one card for each row above the one taken, so its length gives the row
Sets = tuple[tuple[int, int, int], ...]  # the item's shift, its cards, the Santas
Play = tuple[Pay | None, Sets]  # a take, or a score, or neither for a skip
SKIP: Play = (None, ())


def pack(cards: Iterable[str]) -> int:
    return sum(ONE[card] for card in cards)


def unpack(cards: int) -> Cards:
    return tuple(card for card, shift in SHIFT.items() for _ in range(cards >> shift & 15))


def singles(cards: int) -> list[int]:
    """Each card by itself, in printed order."""
    found: list[int] = []
    for shift in range(0, 32, 4):
        found += [1 << shift] * (cards >> shift & 15)
    return found


def size(cards: int) -> int:
    return ((cards & 0x0F0F0F0F) + (cards >> 4 & 0x0F0F0F0F)) % 255


def groups(half: int, start: int) -> list[tuple[int, int]]:
    """The shift and count of each kind in the half of a hand that begins at bit `start`."""
    return [(start + shift, half >> shift & 15) for shift in range(0, HALF, 4)]


def as_sets(sets: Sets) -> tuple[Set, ...]:
    return tuple(Set(NAME[1 << shift], cards, santas) for shift, cards, santas in sorted(sets))


def as_move(seat: int, play: Play) -> Move:
    pay, sets = play
    if pay is not None:
        return Take(seat, len(pay) + 1, tuple(NAME[card] for card in pay))
    return Score(seat, as_sets(sets)) if sets else Skip(seat)


def as_play(move: Move) -> Play:
    if isinstance(move, Take):
        return tuple(ONE[card] for card in move.pay), ()
    if isinstance(move, Score):
        return None, tuple(sorted((SHIFT[s.item], s.cards, s.santas) for s in move.sets))
    return SKIP
