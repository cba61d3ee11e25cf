"""The opponent in Tree's guided game. It keeps the rules, and plays so that the learner wins.

It uses no other bot's choices, so that tuning those cannot change the guided game.
"""

from collections import Counter

from games.bots.tree.sets import best_sets
from games.rules.tree import SANTA, Move, Score, Skip, Take, View
from games.rules.tree.cards import rows_in_reach

NAME = "teacher"
LOWEST_ROW = 3  # the long rows are left for the learner


def choose(view: View) -> Move:
    """Score a set if that still leaves the teacher behind. Otherwise take a short row."""
    seat, hand = view.seat, view.hand
    assert seat is not None
    sets = sorted(best_sets(hand), key=lambda each: each.vp)
    if sets and view.vp[seat] + sets[0].vp < min(max(view.vp), view.target):
        return Score(seat, (sets[0],))
    rows = rows_in_reach(hand, view.rows)
    if not rows:
        return Score(seat, (sets[0],)) if sets else Skip(seat)
    spare = tuple(sorted(hand, key=lambda card: (card == SANTA, hand.count(card))))

    def appeal(row: int) -> tuple[bool, bool, int]:
        cards = view.rows[row - 1]
        after = Counter((*spare[row - 1 :], *cards))
        pairs = sum(count // 2 for count in after.values())
        return row <= LOWEST_ROW, SANTA not in cards, pairs

    row = max(rows, key=appeal)
    return Take(seat, row, spare[: row - 1])
