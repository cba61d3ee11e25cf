"""Asking the coach while a player waits. The work is done in another process."""

from threading import BoundedSemaphore

from games.bots import coach
from games.bots.tree import choose
from games.bots.tree.process_pool import choose_in_pool, run_in_pool
from games.processes import PoolError
from games.rules.fields import Json
from games.rules.tree import Move, Score, Take, View

HINTER = "santa"
HINT_SECONDS = 8  # for a free process, and then for the work; the page times out at 20
# Each question blocks one of the few request threads, so only this many may wait.
_thinkers = BoundedSemaphore(3)


def advise(view: View) -> Move:
    """Santa's move, or the quick Reindeer's if Santa is busy."""
    if not _thinkers.acquire(blocking=False):
        return choose("reindeer", view)
    try:
        return choose_in_pool(HINTER, view, timeout=HINT_SECONDS)
    finally:
        _thinkers.release()


def judge_retry(view: View, move: Take | Score, mistake: Json) -> Json | None:
    """The coach's verdict on a second try, or None if it is busy."""
    if not _thinkers.acquire(blocking=False):
        return None
    try:
        return run_in_pool(coach.judge_retry, view, move, mistake, timeout=HINT_SECONDS)
    except PoolError:
        return None
    finally:
        _thinkers.release()
