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

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from random import Random

from games.bots.tree import santa
from games.bots.tree.candidates import likely
from games.bots.tree.habits import Habit
from games.bots.tree.packed import Play, as_move
from games.bots.tree.sampler import worlds
from games.bots.tree.sets import richest
from games.bots.tree.value import weights_for, win_chance
from games.rules.tree import Move, View

GUESSES = 2  # how many guesses at the hidden cards a glance considers


def glance(view: View, seat: int, random: Random) -> Play:
    """The obvious play that Santa's model rates highest, with no looking ahead."""
    tables = list(islice(worlds(view, random), GUESSES))
    if tables[0].last_turn and (sets := richest(tables[0].hands[seat])):
        return None, sets
    weights = weights_for(len(tables[0].rivals))
    return max(
        likely(tables[0]),
        key=lambda play: sum(win_chance(table, play, weights) for table in tables),
    )


def study(view: View, seat: int, random: Random) -> Play:
    """The first play on Santa's shortlist, which weighs every payment and every score."""
    tables = list(islice(worlds(view, random), santa.GLANCES))
    if tables[0].last_turn and (sets := richest(tables[0].hands[seat])):
        return None, sets
    return santa.shortlist(tables)[0]


@dataclass(frozen=True)
class Level:
    """A player who thinks on some turns, and plays by habit on the others."""

    habit: Habit
    attention: float = 0  # the share of turns on which it thinks
    think: Callable[[View, int, Random], Play] = glance

    def __call__(self, view: View, seat: int, seed: int) -> Move:
        random = Random(f"{seed}:{len(view.log)}")
        decide = self.think if random.random() < self.attention else self.habit.play
        return as_move(seat, decide(view, seat, random))


BELOW_SANTA = {
    "level-1": Level(Habit(scores_at=1, whim=10, greed=-3)),
    "level-2": Level(Habit(scores_at=1, whim=14, greed=2)),
    "level-3": Level(Habit(scores_at=10, whim=20, greed=-3)),
    "level-4": Level(Habit(scores_at=1, whim=6), attention=0.55),
    "level-5": Level(Habit(scores_at=3, whim=6), attention=0.6),
    "level-6": Level(Habit(scores_at=2), attention=0.95),
    "level-7": Level(Habit(scores_at=3), attention=1, think=study),
}
