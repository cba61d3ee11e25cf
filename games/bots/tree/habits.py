"""Playing by habit, as people do who look only at their own hand and the rows."""

from dataclasses import dataclass
from random import Random

from games.bots.tree.packed import SKIP, Play, pack, size
from games.bots.tree.reindeer import least_useful, worth
from games.bots.tree.sets import most_vp, richest
from games.rules.tree import View
from games.rules.tree.cards import QUIET_ROUNDS, rows_in_reach


@dataclass(frozen=True)
class Habit:
    """When to score, and which rows appeal. Appeal is on the scale of `reindeer.worth`."""

    scores_at: int  # VP in hand
    whim: float = 0  # the most that chance adds to a row's appeal
    greed: float = 0  # added for each card that a row gains; below zero, small rows appeal

    def play(self, view: View, seat: int, random: Random) -> Play:
        hand, seats = pack(view.hand), len(view.vp)
        spare = least_useful(hand)
        after = {
            spare[: row - 1]: hand - sum(spare[: row - 1]) + pack(view.rows[row - 1])
            for row in rows_in_reach(view.hand, view.rows)
        }
        helpful = [pay for pay in after if worth(after[pay]) > worth(hand)]
        last_turn = view.owed is not None or view.quiet + seats >= QUIET_ROUNDS * seats
        enough = min(self.scores_at, view.target - view.vp[seat])
        if (vp := most_vp(hand)) and (vp >= enough or last_turn or not helpful):
            return None, richest(hand)
        if not after:
            return SKIP
        appeal = {
            pay: worth(cards) + self.greed * size(cards) + self.whim * random.random()
            for pay, cards in after.items()
        }
        return max(helpful or after, key=appeal.__getitem__), ()
