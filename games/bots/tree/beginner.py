"""A model of a child who has just learnt the rules, to measure level 1 against.

It scores whenever it has a set, and pays with the cards that it holds fewest of, as the board
proposes. It takes the row with most of its favourite item, or on half of its turns any row at all.
"""

from random import Random

from games.bots.tree.packed import as_move, pack
from games.bots.tree.reindeer import least_useful
from games.bots.tree.sets import best_sets
from games.rules.tree import ITEMS, SANTA, Move, Score, Skip, View
from games.rules.tree.cards import rows_in_reach

CARELESS = 0.5  # the share of turns on which it takes any row


def choose(view: View, seat: int, seed: int) -> Move:
    if sets := best_sets(view.hand):
        return Score(seat, sets)
    if not (rows := rows_in_reach(view.hand, view.rows)):
        return Skip(seat)
    random = Random(f"{seed}:{len(view.log)}")
    random.shuffle(rows)
    if random.random() >= CARELESS:
        wanted = SANTA, max(ITEMS, key=view.hand.count)
        rows.sort(key=lambda row: sum(map(view.rows[row - 1].count, wanted)), reverse=True)
    return as_move(seat, (least_useful(pack(view.hand))[: rows[0] - 1], ()))
