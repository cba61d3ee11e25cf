"""Generating the candidate plays that the bots compare."""

from functools import cache

from games.bots.tree.packed import (
    HALF,
    ITEM_SHIFTS,
    LOW,
    SANTAS,
    SKIP,
    Pay,
    Play,
    Sets,
    groups,
    singles,
    size,
)
from games.bots.tree.sets import FULL, SET_SIZES, most_vp, richest
from games.bots.tree.simulation import Simulation
from games.rules.tree.cards import vp_for

_CARD = 0xFFFFFFFF
_USE = (0, 1, 2, 4, 4, 5, 6)  # how useful a card is, by the size of its group


def likely(table: Simulation) -> list[Play]:
    """A short list of plays: each row with its cheapest payment, and the obvious scores."""
    hand, rows = table.hands[table.turn], table.rows
    plays: list[Play] = [
        (_cheapest(hand, row, price), ()) for price, row in enumerate(rows[: size(hand) + 1]) if row
    ]
    if most_vp(hand):
        every = richest(hand)
        plain = richest(hand & ~(15 << SANTAS)) if hand >> SANTAS else every
        large = tuple([each for each in every if each[1] + each[2] > 3])
        full = tuple([each for each in plain if each[1] == FULL])
        scores = every, plain, large, full, richest(hand & _worth_raiding(table))
        plays += [(None, sets) for sets in dict.fromkeys(scores) if sets]
    return plays or [SKIP]


def every_take(hand: int, rows: list[int]) -> list[Play]:
    """Every row with every choice of cards to pay. Each choice appears in only one order."""
    pays: list[Pay] = [()]
    plays: list[Play] = []
    for row in rows:
        if row:
            plays += [(pay, ()) for pay in pays]
        pays = [
            (*pay, card)
            for pay in pays
            for card in dict.fromkeys(singles(hand - sum(pay)))
            if not pay or card >= pay[-1]
        ]
    return plays


def every_score(hand: int) -> list[Play]:
    """Every choice of groups to score, with Santas added to reach a size that gains a VP.

    Santas are used only in a score of one or two sets, or one within 1 VP of the most possible.
    """
    santas = hand >> SANTAS
    choices: list[tuple[Sets, int, int]] = [((), 0, 0)]  # with their Santas and their VP
    for shift in ITEM_SHIFTS:
        held = hand >> shift & 15
        enough = max([step for step in SET_SIZES if step <= held], default=0)
        ways = [
            (min(held, step), max(step - held, 0), vp_for(step))
            for step in SET_SIZES
            if step >= enough
        ]
        choices += [
            ((*sets, (shift, cards, wild)), used + wild, total + vp)
            for sets, used, total in choices
            for cards, wild, vp in ways
            if used + wild <= santas
        ]
    nearly = most_vp(hand) - 1
    return [
        (None, sets) for sets, used, vp in choices[1:] if not used or len(sets) < 3 or vp >= nearly
    ]


def _worth_raiding(table: Simulation) -> int:
    """A mask over Santas, full sets, and the items of which rivals would discard two or more."""
    hand, mask = table.hands[table.turn], 15 << SANTAS
    lost = sum([table.hands[rival] >> 1 & 0x07777777 for rival in table.rivals[table.turn]])
    for shift in ITEM_SHIFTS:
        if lost >> shift & 14 or hand >> shift & 15 >= FULL:
            mask |= 15 << shift
    return mask


def _cheapest(hand: int, row: int, price: int) -> Pay:
    """The cards of `hand` that will be least use once `row` has joined them."""
    if not price:
        return ()
    both, pay = hand + row, []
    for entry in sorted(_by_use(both & LOW, 0) + _by_use(both >> HALF, HALF)):
        card = entry & _CARD
        if hand & 15 * card:
            hand -= card
            pay.append(card)
            if len(pay) == price:
                break
    return tuple(pay)


@cache
def _by_use(half: int, start: int) -> tuple[int, ...]:
    ranked = []
    for shift, count in groups(half, start):
        for number in range(count):
            use = _USE[min(count, FULL)]
            if shift == SANTAS:
                use = 7
            elif number >= FULL:
                use = 0
            elif number == 3 == count - 1:
                use = 3
            ranked.append(use << 32 | 1 << shift)
    return tuple(ranked)
