"""The inputs of Santa's value model: a position after a move, before any card is drawn."""

from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from games.bots.tree.packed import ITEM_SHIFTS, SANTAS, size
from games.bots.tree.reindeer import worth
from games.bots.tree.sets import most_vp
from games.bots.tree.simulation import Simulation
from games.rules.tree import ROW_SIZES

Key = tuple[str, *tuple[int, ...]]
Features = tuple[list[Key], list[tuple[Key, float]]]  # binary features, and numeric ones

VP_WORTH = 10  # on the scale of `worth`
PAID_WORTH, UNSEEN_WORTH = 3.5, 4.9  # of one card
_STAGE = (0, 1, 1, 2, 2, 2, 3, 3, 3, 3, *[4] * 11)  # by the VP that the leading rival still lacks


class HandFeatures(NamedTuple):
    counts: tuple[int, ...]
    vp: int
    worth: int
    size: int
    santas: int
    items: int  # a mask over the items that it would probably score


def features(
    table: Simulation, hands: list[int], rows: list[int], scored: int, spent: int, draws: int
) -> Features:
    """The features after a move that leaves `hands` and `rows`.

    The mover scored `scored` VP, discarded `spent` cards, and has `draws` cards still to draw.
    """
    seat, target, vp = table.turn, table.target, table.vp
    rivals, cards = table.rivals[seat], hands[seat]
    mine = _hand(cards)
    banked = vp[seat] + scored
    gap = target - banked - mine.vp

    marks: list[Key] = []
    rival_gap, rival_progress, my_margin = 20, 0, 7
    field = at_risk = spoils = 0
    for order, rival in enumerate(rivals):
        theirs = _hand(hands[rival])
        total = vp[rival] + theirs.vp
        tie = seat > rival
        # Who would lead, in half VP with the tie-break, if either scored and the other answered.
        lost = cards >> 1 & theirs.items
        margin = 2 * (banked + _hand(cards - lost).vp - total) + tie
        raided = hands[rival] >> 1 & mine.items
        answer = vp[rival] + _hand(hands[rival] - raided).vp
        spoils += size(raided)
        at_risk |= theirs.items
        if (lead := 2 * (target - gap - answer) + tie) < my_margin:
            my_margin = lead
        if total >= target:
            marks.append(("rival can end", order, _within(margin, -5, 6)))
        elif total + 3 >= target:
            marks.append(("rival near end", target - total, _within(margin // 2, -5, 3)))
        marks += (
            ("raid", _within(theirs.vp // 2, 0, 5), _within(size(lost), 0, 7)),
            ("rival race", target - vp[rival], _within(theirs.vp, 0, 12)),
            ("rival size", order, _within(theirs.size, 0, 9)),
            ("rival santas", theirs.santas),
        )
        if target - total < rival_gap:
            rival_gap = target - total
        if (progress := VP_WORTH * vp[rival] + theirs.worth) > rival_progress:
            rival_progress = progress
        field += progress

    stage = _STAGE[rival_gap] if rival_gap > 0 else 0
    held = _most_held(*[hands[rival] for rival in rivals])
    supply = len(table.draw) + size(table.discard) + spent
    refills = []
    for row, full in zip(rows, ROW_SIZES, strict=True):
        refills.append(_within(full - size(row), 0, supply))
        supply -= refills[-1]
    plenty = _within((supply + 9) // 10, 0, 3)
    near = _within(gap, 0, 5)
    marks += zip(repeat("item"), mine.counts, held)
    marks += zip(repeat("item at stage"), repeat(stage), mine.counts, held)
    marks += (
        ("race", target - banked, _within(mine.vp, 0, 12)),
        ("gaps", _within(gap, -3, 9), _within(rival_gap, -1, 9)),
        ("margin", near, stage, _within(my_margin, -4, 7)),
        ("santas", stage, mine.santas),
        ("size", _within(mine.size + draws, 0, 12)),
        ("plenty", plenty, stage, scored > 0),
        ("spoils", _within(mine.vp // 2, 0, 5), _within(spoils, 0, 10)),
        ("order", len([rival for rival in rivals if rival > seat]), stage),
    )

    offers = _offers(hands[rivals[0]], rows, refills)
    wants = _offers(cards, rows, refills)
    best = offers.index(max(offers))
    offer, offers[best], wants[best] = offers[best], 0, 0
    lead = VP_WORTH * banked + mine.worth - rival_progress
    amounts: list[tuple[Key, float]] = [
        (("lead", stage), lead / 20),
        (("lead when near", near), lead / 20),
        (("lead over field", stage), (lead + rival_progress - field / len(rivals)) / 40),
        (("hand in plenty", plenty), mine.worth / 30 - 1),
        (("at risk", near), size(cards >> 1 & at_risk) / 3 - 1),
        (("banked", stage), (banked - vp[rivals[0]]) / 4),
        (("cards", stage), (mine.size - 10) / 5),
        (("draws", stage), draws / 2),
        (("best offer", stage), offer / 10 - 2),
        (("all offers", plenty), sum(offers) / 20 - 2),
        (("second offer", stage), max(offers) / 10 - 1),
        (("left for me", stage), max(wants) / 10 - 1),
        (("all left for me",), sum(wants) / 20 - 2),
    ]
    return marks, amounts


def _within(number: int, low: int, high: int) -> int:
    return low if number < low else high if number > high else number


@lru_cache(maxsize=1 << 14)
def _hand(cards: int) -> HandFeatures:
    counts = tuple([_within(cards >> shift & 15, 0, 8) for shift in ITEM_SHIFTS])
    santas = cards >> SANTAS
    least = 2 if santas else 3
    items = sum([7 << 4 * index for index, count in enumerate(counts) if count >= least])
    return HandFeatures(counts, most_vp(cards), worth(cards), size(cards), santas, items)


@lru_cache(maxsize=1 << 10)
def _most_held(*hands: int) -> tuple[int, ...]:
    return tuple(map(max, zip(*[_hand(cards).counts for cards in hands], strict=True)))


def _offers(cards: int, rows: list[int], refills: list[int]) -> list[float]:
    """What each row would add to a hand, once it has been filled and paid for."""
    hand = _hand(cards)
    offers = [0.0] * len(rows)
    for price, row in enumerate(rows[: hand.size + 1]):
        gain = worth(cards + row) - hand.worth if row else 0
        if (net := gain + UNSEEN_WORTH * refills[price] - PAID_WORTH * price) > 0:
            offers[price] = net
    return offers
