"""Simulated players of a door. They are models, and none has been compared with people."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.bots.tree.packed import Pay, pack, singles, size
from games.bots.tree.reindeer import worth
from games.bots.tree.sets import most_vp
from games.rules.tree import ROW_SIZES, Position
from games.rules.tree.door import TAKES, TRIES

# On the scale of `worth`, where a VP is about ten.
VP_WORTH = 10
MISJUDGEMENT = 4.0  # the standard deviation of a thoughtful player's error in judging a plan
BOREDOM = 6.0  # what a thoughtful player holds against a beginning for each time that it failed


class Table(NamedTuple):
    """A door's cards, packed. It is far quicker to play on than a `Position`."""

    hand: int
    rows: tuple[int, ...]
    drawn: int = 0
    order: tuple[int, ...] = ()  # the rows taken so far, from 0

    def take(self, pay: Pay, pile: list[int]) -> "Table":
        """Take the row that `pay` pays for. Cards beyond the end of `pile` count as nothing."""
        row, rows = len(pay), list(self.rows)
        end = self.drawn + ROW_SIZES[row]
        hand, rows[row] = self.hand - sum(pay) + rows[row], sum(pile[self.drawn : end])
        for above, card in enumerate(pay):
            rows[above] += card
        return Table(hand, tuple(rows), end, (*self.order, row))


def laid_out(position: Position) -> tuple[Table, list[int]]:
    table = Table(pack(position.hands[0]), tuple(pack(row) for row in position.rows))
    return table, [pack([card]) for card in position.draw]


def child(position: Position, dice: Random) -> list[int]:
    """The results of three tries at any row within reach, paying with any cards."""
    first, pile = laid_out(position)
    results = []
    for _try in range(TRIES):
        table = first
        for _take in range(TAKES):
            cards = singles(table.hand)
            price = dice.randrange(min(len(cards) + 1, len(ROW_SIZES)))
            table = table.take(tuple(dice.sample(cards, price)), pile)
        results.append(most_vp(table.hand))
    return results


def rule_of_thumb(position: Position) -> int:
    """The result of always taking the row that does most for the hand at once."""
    table, pile = laid_out(position)
    for _take in range(TAKES):
        table = max((table.take(pay, pile) for pay in _payments(table)), key=_merit)
    return most_vp(table.hand)


def thoughtful(position: Position, dice: Random) -> list[int]:
    """The results of three tries that each look two takes ahead, and misjudge a little.

    The player knows only the part of the draw pile that their own tries have turned up.
    """
    first, pile = laid_out(position)
    known = 0
    tried: list[tuple[int, ...]] = []
    results = []
    for _try in range(TRIES):
        table = first
        for _take in range(TAKES):
            seen, judged = pile[:known], []
            for pay in _payments(table):
                then = table.take(pay, seen)
                ahead = [then.take(next_pay, seen) for next_pay in _payments(then)] or [then]
                failures = sum(order[: len(then.order)] == then.order for order in tried)
                error = dice.gauss(0, MISJUDGEMENT)
                judged.append((max(map(_merit, ahead)) - BOREDOM * failures + error, pay))
            table = table.take(max(judged)[1], pile)
            known = max(known, table.drawn)
        tried.append(table.order)
        results.append(most_vp(table.hand))
    return results


def _payments(table: Table) -> Iterator[Pay]:
    """For each row within reach, the cards that matter least once that row is in the hand."""
    if len(table.order) == TAKES:
        return
    for price in range(min(size(table.hand) + 1, len(ROW_SIZES))):
        left, gained, pay = table.hand, table.rows[price], []
        for _card in range(price):
            kinds = [1 << shift for shift in range(0, 32, 4) if left >> shift & 15]
            card = max([(worth(left + gained - card), card) for card in kinds])[1]
            pay.append(card)
            left -= card
        yield tuple(pay)


def _merit(table: Table) -> int:
    return VP_WORTH * most_vp(table.hand) if len(table.order) == TAKES else worth(table.hand)
