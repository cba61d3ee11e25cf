"""The Christmas Tree bots. Each takes a player's view and returns a move.

`choose` runs in the calling thread. A server calls `process_pool.choose_in_pool` instead.
"""

from collections.abc import Callable

from games.bots.tree import beginner, elf, ladder, reindeer, rollout, santa
from games.rules.tree import Move, View

LEVELS: tuple[str, ...] = ("elf", "reindeer", "santa")  # the three named bots, gentlest first
LADDER: tuple[str, ...] = (*ladder.BELOW_SANTA, "level-8")  # `ladder` gives their styles
BOTS: dict[str, Callable[[View, int, int], Move]] = {
    "elf": elf.choose,
    "reindeer": reindeer.choose,
    "santa": santa.choose,
    # Two baselines for the arena, which players cannot choose.
    "rollout": rollout.choose,
    "beginner": beginner.choose,
    **ladder.BELOW_SANTA,
    "level-8": santa.choose,
}


def choose(name: str, view: View, seed: int = 0) -> Move:
    """The move of bot `name` for the seat whose view this is, and whose turn it must be.

    The same view and seed give the same move. `seed` is the bot's own: never pass the game's.
    """
    if name not in BOTS:
        raise ValueError(f"there is no bot called {name!r}")
    if view.seat is None or view.seat != view.turn:
        raise ValueError("a bot needs the view of the seat whose turn it is")
    return BOTS[name](view, view.seat, seed)
