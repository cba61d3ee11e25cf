"""Elf: plausible and beatable. It scores as soon as it can, and often misses the best row."""

from random import Random

from games.bots.tree.packed import as_move, pack
from games.bots.tree.reindeer import least_useful, worth
from games.bots.tree.sets import best_sets
from games.rules.tree import Move, Score, Skip, View
from games.rules.tree.cards import rows_in_reach

WHIM = 14  # the most noise added to a row's worth: about that of three useful cards


def choose(view: View, seat: int, seed: int) -> Move:
    if sets := best_sets(view.hand):
        return Score(seat, sets)
    hand = pack(view.hand)
    spare = least_useful(hand)
    random = Random(f"{seed}:{len(view.log)}")

    def appeal(row: int) -> float:
        after = hand - sum(spare[: row - 1]) + pack(view.rows[row - 1])
        return worth(after) + WHIM * random.random()

    rows = rows_in_reach(view.hand, view.rows)
    return as_move(seat, (spare[: max(rows, key=appeal) - 1], ())) if rows else Skip(seat)
