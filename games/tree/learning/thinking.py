"""Asking the coach while a player waits. The work is done in another process."""

from collections.abc import Callable
from threading import BoundedSemaphore
from typing import TypeVar

from games.bots import coach
from games.bots.tree import choose
from games.bots.tree.process_pool import run_in_pool
from games.processes import PoolError
from games.rules.fields import Json
from games.rules.tree import Move, Score, Take, View

T = TypeVar("T")

HINTER = "santa"
HINT_SECONDS = 8  # for a free process, and then for the work; the page times out at 20
# Each question blocks one of the few request threads, so only this many may wait.
_thinkers = BoundedSemaphore(3)


def advise(view: View) -> Move | None:
    """Santa's move, or None if he is busy."""
    return _ask(choose, HINTER, view)


def judge_retry(view: View, move: Take | Score, mistake: Json) -> Json | None:
    """The coach's verdict on a second try, or None if it is busy."""
    return _ask(coach.judge_retry, view, move, mistake)


def _ask(question: Callable[..., T], *args: object) -> T | None:
    if not _thinkers.acquire(blocking=False):
        return None
    try:
        return run_in_pool(question, *args, timeout=HINT_SECONDS)
    except PoolError:
        return None
    finally:
        _thinkers.release()
