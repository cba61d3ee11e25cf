"""What Santa notices about a position, just after a seat has moved and before any card is drawn."""

from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from games.bots.tree.packed import ITEM_SHIFTS, SANTAS, size
from games.bots.tree.reindeer import worth
from games.bots.tree.sets import most_vp
from games.bots.tree.table import Table
from games.rules.tree import ROW_SIZES

Key = tuple[str, *tuple[int, ...]]
Features = tuple[list[Key], list[tuple[Key, float]]]  # things that are so, and amounts

VP_WORTH = 10  # on the scale of `worth`
CARD_WORTH = 3.5
_STAGE = (0, 1, 1, 2, 2, 2, 3, 3, 3, 3, *[4] * 11)  # by the VP that the leading rival still lacks


class Hand(NamedTuple):
    counts: tuple[int, ...]
    vp: int
    worth: int
    size: int
    santas: int
    items: int  # a mask over the items that it would probably score


def features(table: Table, hands: list[int], rows: list[int], scored: int, draws: int) -> Features:
    """The seat to play at `table` leaves `hands` and `rows`, and is owed `draws` cards."""
    seat, target, vp = table.turn, table.target, table.vp
    rivals, cards = table.rivals[seat], hands[seat]
    mine = _hand(cards)
    banked = vp[seat] + scored
    gap = target - banked - mine.vp

    marks: list[Key] = []
    rival_gap, rival_progress, my_margin = 20, 0, 7
    for order, rival in enumerate(rivals):
        theirs = _hand(hands[rival])
        total = vp[rival] + theirs.vp
        tie = seat > rival
        # Who would lead, in half VP with the tie-break, if either scored and the other answered.
        lost = cards >> 1 & theirs.items
        margin = 2 * (banked + _hand(cards - lost).vp - total) + tie
        answer = vp[rival] + _hand(hands[rival] - (hands[rival] >> 1 & mine.items)).vp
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

    stage = _STAGE[rival_gap] if rival_gap > 0 else 0
    held = _most_held(*[hands[rival] for rival in rivals])
    supply = len(table.draw) + size(table.discard)
    near = _within(gap, 0, 5)
    marks += zip(repeat("item"), mine.counts, held)
    marks += zip(repeat("item at stage"), repeat(stage), mine.counts, held)
    marks += (
        ("race", target - banked, _within(mine.vp, 0, 12)),
        ("gaps", _within(gap, -3, 9), _within(rival_gap, -1, 9)),
        ("margin", near, stage, _within(my_margin, -4, 7)),
        ("santas", stage, mine.santas),
        ("size", _within(mine.size + draws, 0, 12)),
        ("supply", _within(supply // 6, 0, 4), stage, scored > 0),
    )

    offers = _offers(hands[rivals[0]], rows, supply)
    wants = _offers(cards, rows, supply)
    best = offers.index(max(offers))
    offer, offers[best], wants[best] = offers[best], 0, 0
    lead = VP_WORTH * banked + mine.worth - rival_progress
    amounts: list[tuple[Key, float]] = [
        (("lead", stage), lead / 20),
        (("lead when near", near), lead / 20),
        (("banked", stage), (banked - vp[rivals[0]]) / 4),
        (("cards", stage), (mine.size - 10) / 5),
        (("draws", stage), draws / 2),
        (("best offer", stage), offer / 10 - 2),
        (("second offer", stage), max(offers) / 10 - 1),
        (("left for me", stage), max(wants) / 10 - 1),
        (("all left for me",), sum(wants) / 20 - 2),
    ]
    return marks, amounts


def _within(number: int, low: int, high: int) -> int:
    return low if number < low else high if number > high else number


@lru_cache(maxsize=1 << 14)
def _hand(cards: int) -> Hand:
    counts = tuple([_within(cards >> shift & 15, 0, 8) for shift in ITEM_SHIFTS])
    santas = cards >> SANTAS
    least = 2 if santas else 3
    items = sum([7 << 4 * index for index, count in enumerate(counts) if count >= least])
    return Hand(counts, most_vp(cards), worth(cards), size(cards), santas, items)


@lru_cache(maxsize=1 << 10)
def _most_held(*hands: int) -> tuple[int, ...]:
    return tuple(map(max, zip(*[_hand(cards).counts for cards in hands], strict=True)))


def _offers(cards: int, rows: list[int], supply: int) -> list[float]:
    """What each row would add to a hand, once it has been filled and paid for."""
    hand = _hand(cards)
    offers = [0.0] * len(rows)
    for price, row in enumerate(rows[: hand.size + 1]):
        if row:
            offers[price] = worth(cards + row) - hand.worth - CARD_WORTH * price
        elif supply:
            offers[price] = CARD_WORTH * (1.4 * ROW_SIZES[price] - price)
    return offers
