"""Running the bots and the coach in worker processes, so that no live table waits for them."""

import logging
import os
from collections.abc import Callable
from typing import TypeVar

from games.bots.tree import BOTS, choose
from games.processes import Pool
from games.rules.tree import Move, View

T = TypeVar("T")

WORKERS = max(2, min(4, (os.cpu_count() or 1) - 1))  # at least two, so a review blocks no game
TIMEOUT = 20.0  # seconds; a move takes about one, but longer under load as its priority is low
# These take less time than a call to another process.
INSTANT = ("elf", "reindeer", "level-1", "level-2", "level-3")

log = logging.getLogger(__name__)


def choose_in_pool(name: str, view: View, seed: int = 0, timeout: float = TIMEOUT) -> Move:
    """Like `choose`, from any thread. If the bot fails or times out, Reindeer moves instead."""
    try:
        if name in INSTANT or name not in BOTS:
            return choose(name, view, seed)
        return run_in_pool(choose, name, view, seed, timeout=timeout)
    except Exception as error:
        log.warning("Reindeer moves for %s, which failed: %s", name, error)
        return choose("reindeer", view, seed)


def run_in_pool(function: Callable[..., T], *args: object, timeout: float = TIMEOUT) -> T:
    """Return `function(*args)`, or raise PoolError. Blocks, and is safe from any thread.

    The function must be importable without Django, and all values must pickle.
    `timeout` bounds the wait for a free worker, and then the work.
    """
    return _pool.run(function, args, timeout)


_pool = Pool(WORKERS)
