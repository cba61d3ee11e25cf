"""Declaring and scheduling background work. Each app keeps its tasks in `tasks.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Literal, get_args

from django.db import transaction
from django.utils import timezone

from games.jobs.models import Job
from games.ui.prepared import Slot, Statement
from games.ui.writes import delete, put

# Each lane has its own thread, so a slow mail server or a long review never holds up a move.
Lane = Literal["play", "think", "send", "push", "chat", "slow"]
LANES: tuple[Lane, ...] = get_args(Lane)

POLL = timedelta(seconds=1)  # how often each lane looks for jobs by itself

TASKS: dict[str, "Task"] = {}
# The loop in this process, if there is one, listens here so that it need not wait for a poll.
listeners: list[Callable[[Lane], None]] = []


@dataclass(frozen=True)
class Task:
    name: str
    lane: Lane
    lease: timedelta
    every: timedelta | None
    run: Callable[..., None]

    def schedule(self, key: str, due_at: datetime | None = None, **arguments: object) -> None:
        """Run the task with JSON `arguments`. This replaces any job that has the same key."""
        now = timezone.now()
        job = Job(
            key=key, task=self.name, lane=self.lane, arguments=arguments, due_at=due_at or now
        )
        put(job, unique="key")
        if job.due_at - now < POLL:
            transaction.on_commit(self._wake)

    def _wake(self) -> None:
        for listener in listeners:
            listener(self.lane)


def task(
    name: str,
    lane: Lane = "play",
    lease: timedelta = timedelta(minutes=1),
    every: timedelta | None = None,
) -> Callable[[Callable[..., None]], Task]:
    """Declare a task. It may run twice, and one that raises is tried again with backoff.

    Stored jobs hold `name`, so it must never change. A task with `every` needs no scheduling.
    """

    def declare(run: Callable[..., None]) -> Task:
        TASKS[name] = Task(name, lane, lease, every, run)
        return TASKS[name]

    return declare


def cancel(*keys: str) -> None:
    for key in keys:
        _cancelling().run(key=key)


@cache
def _cancelling() -> Statement:
    return delete(Job.objects.filter(key=Slot("key")))
