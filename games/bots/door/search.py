"""The exact best result of a door, by branch and bound.

Only the row that was taken is ever refilled, so the order of rows alone decides which cards are
dealt. Given an order, a paid card is either lost, or comes back when its row is taken later. The
final hand is therefore all the cards that the order reaches, less a known number of lost ones.
Losing the least useful of them gives an upper bound, which rules out most orders unsearched.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.bots.tree.packed import ITEM_SHIFTS, NAME, SANTAS, SHIFT, pack, size
from games.bots.tree.sets import FULL, SET_SIZES, most_vp
from games.rules.tree import ROW_SIZES, Cards, Position, Take
from games.rules.tree.cards import vp_for
from games.rules.tree.door import TAKES

SHIFTS = tuple(SHIFT.values())


class Solution(NamedTuple):
    best: int
    moves: tuple[Take, ...]


class Order(NamedTuple):
    rows: tuple[int, ...]  # from 0, which is also each row's price
    dealt: tuple[int, ...]  # for each take, the cards in its row that were not paid there
    reached: int  # the starting hand, and all that is dealt
    losses: int


def result_of(hand: Cards) -> int:
    return most_vp(pack(hand))


def solve(position: Position, takes: int = TAKES) -> Solution:
    """The most VP that the hand can be worth after `takes` more takes, and a way to get there."""
    hand = pack(position.hands[0])
    orders = [(_bound(each.reached, each.losses), each) for each in _orders(position, takes)]
    # Cheap orders first, since they have the fewest payments to search and to watch.
    orders.sort(key=lambda pair: sum(pair[1].rows))
    for goal in range(max(bound for bound, _ in orders), -1, -1):
        for bound, order in orders:
            if bound >= goal and (paid := _payments(hand, order, goal)) is not None:
                cards = (NAME[card] for card in paid)
                moves = [
                    Take(0, row + 1, tuple([next(cards) for _ in range(row)])) for row in order.rows
                ]
                return Solution(goal, tuple(moves))
    raise AssertionError("row 1 is free, so some order can always be played")


def _orders(position: Position, takes: int) -> Iterator[Order]:
    """Every order of rows that the hand can afford."""

    def extend(order: Order, rows: list[int], paid: list[int], drawn: int) -> Iterator[Order]:
        if len(order.rows) == takes:
            yield order
            return
        for row, dealt in enumerate(rows[: size(order.reached) - order.losses + 1]):
            end = drawn + ROW_SIZES[row]
            yield from extend(
                Order(
                    (*order.rows, row),
                    (*order.dealt, dealt),
                    order.reached + dealt,
                    order.losses + row - paid[row],
                ),
                [*rows[:row], pack(position.draw[drawn:end]), *rows[row + 1 :]],
                [*(count + 1 for count in paid[:row]), 0, *paid[row + 1 :]],
                end,
            )

    first = Order((), (), pack(position.hands[0]), 0)
    return extend(first, [pack(row) for row in position.rows], [0] * len(ROW_SIZES), 0)


def _payments(hand: int, order: Order, goal: int) -> tuple[int, ...] | None:
    """Every card to pay, in order, so that the hand ends worth `goal`. None if there is no way."""
    rows = order.rows

    @cache
    def search(
        take: int, into: int, hand: int, gains: tuple[int, ...], losses: int
    ) -> tuple[int, ...] | None:
        """Pay into row `into`. `gains` are what each take from this one on will pick up."""
        if take == len(rows):
            return ()
        if into == rows[take]:
            return search(take + 1, 0, hand + gains[0], gains[1:], losses)
        later = rows[take:]
        back = later.index(into) if into in later else None
        for card in [1 << shift for shift in SHIFTS if hand >> shift & 15]:
            if back is not None:
                lent = (*gains[:back], gains[back] + card, *gains[back + 1 :])
                rest = search(take, into + 1, hand - card, lent, losses)
            elif _bound(hand - card + sum(gains), losses - 1) >= goal:
                rest = search(take, into + 1, hand - card, gains, losses - 1)
            else:
                continue
            if rest is not None:
                return card, *rest
        return None

    return search(0, 0, hand, order.dealt, order.losses)


def _bound(cards: int, losses: int) -> int:
    """The most that `cards` can score after losing any `losses` of them. With none, it is exact."""
    groups = sorted([min(cards >> shift & 15, FULL) for shift in ITEM_SHIFTS])
    return _most_within(tuple(groups), cards >> SANTAS, size(cards) - losses)


@cache
def _most_within(groups: tuple[int, ...], santas: int, room: int) -> int:
    """The most VP from these groups of like items, using no more than `room` cards."""
    if not groups:
        return 0
    return max(
        vp_for(step) + _most_within(groups[1:], santas - wild, room - step)
        for step in (0, *SET_SIZES)
        if step <= room and (wild := max(step - groups[0], 0)) <= santas
    )
