"""The most that a hand can score."""

from functools import cache

from games.bots.tree.packed import HALF, ITEM_SHIFTS, LOW, SANTAS, Sets, as_sets, groups, pack
from games.rules.tree import Cards, Set
from games.rules.tree.cards import vp_for

SET_SIZES = (3, 5, 6)  # the sizes at which a set gains a VP
FULL = SET_SIZES[-1]


def best_sets(hand: Cards) -> tuple[Set, ...]:
    """The most VP that `hand` can score, spending the fewest Santas and then the fewest cards."""
    return as_sets(richest(pack(hand)))


def richest(hand: int) -> Sets:
    held = sorted([(min(hand >> shift & 15, FULL), shift) for shift in ITEM_SHIFTS], reverse=True)
    _, spent = _best(tuple([count for count, _ in held]), hand >> SANTAS)
    return tuple(
        sorted([(shift, *used) for (_, shift), used in zip(held, spent, strict=True) if any(used)])
    )


def most_vp(hand: int) -> int:
    return _vp_of_shape(_shape(hand & LOW, 0) + _shape(hand >> HALF, HALF))


@cache
def _best(
    counts: tuple[int, ...], santas: int
) -> tuple[tuple[int, int, int], tuple[tuple[int, int], ...]]:
    """How good the best score is, and the cards and Santas that it takes for each count."""
    if not counts:
        return (0, 0, 0), ()
    options = []
    for step in (0, *SET_SIZES):
        cards = min(counts[0], step)
        wild = step - cards
        if wild <= santas:
            (vp, santas_saved, cards_saved), rest = _best(counts[1:], santas - wild)
            merit = (vp + vp_for(step), santas_saved - wild, cards_saved - cards)
            options.append((merit, ((cards, wild), *rest)))
    return max(options)


@cache
def _shape(half: int, start: int) -> int:
    """Pack how many groups there are of each size, in three bits per size, with Santas on top."""
    return sum(
        count << 3 * (FULL + 1) if shift == SANTAS else 1 << 3 * min(count, FULL)
        for shift, count in groups(half, start)
    )


@cache
def _vp_of_shape(shape: int) -> int:
    counts = tuple(count for count in range(FULL, -1, -1) for _ in range(shape >> 3 * count & 7))
    return _best(counts, shape >> 3 * (FULL + 1))[0][0]
