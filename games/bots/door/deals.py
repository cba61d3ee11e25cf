"""Choosing a deal that a rule of thumb falls short on, and that thought can solve."""

from itertools import count
from random import Random
from typing import NamedTuple

from games.bots.door.players import rule_of_thumb, thoughtful
from games.bots.door.search import Solution, solve
from games.rules.shuffle import commitment
from games.rules.tree import Position, door

PANEL = 20  # the simulated players who try a deal
FIRST_LOOK = 6  # most deals are solved by none of them, and are dropped after this many
# For each level, how many of the panel must reach the best within their tries.
LEVELS = {"gentle": range(17, PANEL + 1), "easy": range(13, 18), "usual": range(8, 15)}


class Deal(NamedTuple):
    seed: str
    solution: Solution


def choose_deal(secret: str, level: str) -> Deal:
    """The first deal of this level among those that `secret` leads to."""
    for number in count():
        seed = commitment(f"{secret}:{number}")
        position = door.start(seed)
        solution = solve(position)
        if rule_of_thumb(position) < solution.best and _suits(position, solution.best, level):
            break
    return Deal(seed, solution)


def _suits(position: Position, best: int, level: str) -> bool:
    dice, solved = Random(position.seed), 0
    for player in range(1, PANEL + 1):
        solved += best in thoughtful(position, dice)
        if player == FIRST_LOOK and not solved:
            return False
    return solved in LEVELS[level]
