"""Reindeer: a bot that plays by a simple heuristic. It also stands in for absent players."""

from collections.abc import Sequence
from functools import cache

from games.bots.tree.packed import HALF, LOW, SANTAS, SKIP, Pay, Play, as_move, groups, pack
from games.bots.tree.sets import most_vp, richest
from games.rules.tree import Move, View
from games.rules.tree.cards import QUIET_ROUNDS

SCORES_AT = 6
GROUP_WORTH = (0, 2, 5, 11, 15, 22, 31, 32, 33, 34, 35, 36, 37)
SANTA_WORTH = 9
_CARD = 0xFFFFFFFF


def choose(view: View, seat: int, seed: int) -> Move:
    seats = len(view.vp)
    last = view.owed is not None or view.quiet + seats >= QUIET_ROUNDS * seats
    rows = [pack(row) for row in view.rows]
    return as_move(seat, rule_of_thumb(pack(view.hand), rows, view.target - view.vp[seat], last))


def rule_of_thumb(hand: int, rows: Sequence[int], needs: int, last_turn: bool) -> Play:
    vp = most_vp(hand)
    if vp and (vp >= SCORES_AT or vp >= needs or last_turn):
        return None, richest(hand)
    best, pay = -1, None
    spare = least_useful(hand)
    left = hand
    for price, row in enumerate(rows[: len(spare) + 1]):
        if price:
            left -= spare[price - 1]
        if row and (after := worth(left + row)) > best:
            best, pay = after, spare[:price]
    if vp and best <= worth(hand):  # the cards have run out: nothing is worth waiting for
        return None, richest(hand)
    return SKIP if pay is None else (pay, ())


def worth(hand: int) -> int:
    return _worth(hand & LOW, 0) + _worth(hand >> HALF, HALF)


def least_useful(hand: int) -> Pay:
    """Up to four cards to pay with, least useful first."""
    ranked = sorted(_spare(hand & LOW, 0) + _spare(hand >> HALF, HALF))
    return tuple([entry & _CARD for entry in ranked[:4]])


@cache
def _worth(half: int, start: int) -> int:
    return sum(
        count * SANTA_WORTH if shift == SANTAS else GROUP_WORTH[count]
        for shift, count in groups(half, start)
    )


@cache
def _spare(half: int, start: int) -> tuple[int, ...]:
    """The four least useful cards, each with its usefulness in the bits above the card.

    Cards beyond the sixth of an item rank lowest, then groups from small to large, then Santas.
    """
    ranked = []
    for shift, count in groups(half, start):
        for number in range(count):
            use = 7 if shift == SANTAS else 0 if number >= 6 else min(count, 6)
            ranked.append(use << 32 | 1 << shift)
    return tuple(sorted(ranked)[:4])
