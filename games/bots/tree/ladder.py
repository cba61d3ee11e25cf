"""The eight levels, gentlest first. Each beats the one before in most games.

| level | style |
| --- | --- |
| 1 | Likes the small, cheap rows, and scores every set at once. |
| 2 | Grabs the big rows, and scores every set at once. |
| 3 | Hoards cards for one big score, and never looks at yours. |
| 4 | Collects well, but often scores too early. |
| 5 | Waits for good sets, but often overlooks your cards. |
| 6 | Watches your cards, and only now and then scores too early. |
| 7 | Counts the cards and pays with care, but does not plan far ahead. |
| 8 | Counts the cards and plans ahead. This is Santa's own play. |
"""

from dataclasses import dataclass
from itertools import islice
from random import Random

from games.bots.tree import santa
from games.bots.tree.habits import Habit
from games.bots.tree.packed import Play, as_move
from games.bots.tree.sampler import worlds
from games.bots.tree.sets import richest
from games.rules.tree import Move, View


def think(view: View, seat: int, random: Random) -> Play:
    """The play that Santa's model rates highest, without his search."""
    tables = list(islice(worlds(view, random), santa.GLANCES))
    if tables[0].last_turn and (sets := richest(tables[0].hands[seat])):
        return None, sets
    return santa.shortlist(tables)[0]


@dataclass(frozen=True)
class Level:
    """A player who thinks on some turns, and plays by habit on the others."""

    habit: Habit
    attention: float = 0  # the share of turns on which it thinks

    def __call__(self, view: View, seat: int, seed: int) -> Move:
        random = Random(f"{seed}:{len(view.log)}")
        decide = think if random.random() < self.attention else self.habit.play
        return as_move(seat, decide(view, seat, random))


BELOW_SANTA = {
    "level-1": Level(Habit(scores_at=1, whim=10, greed=-4)),
    "level-2": Level(Habit(scores_at=1, whim=250, greed=2)),
    "level-3": Level(Habit(scores_at=10, whim=20, greed=-4.55)),
    "level-4": Level(Habit(scores_at=1, whim=14), attention=0.36),
    "level-5": Level(Habit(scores_at=3, whim=20), attention=0.36),
    "level-6": Level(Habit(scores_at=1, whim=6), attention=0.72),
    "level-7": Level(Habit(scores_at=2, whim=6), attention=0.9),
}
