"""Declaring and scheduling background work. Each app keeps its tasks in `tasks.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, get_args

from django.db import transaction
from django.utils import timezone

from games.jobs.models import Job
from games.jobs.signals import job_due

# Each lane has its own thread, so a slow mail server or a long review never holds up a move.
Lane = Literal["play", "think", "send", "push", "chat", "slow"]
LANES: tuple[Lane, ...] = get_args(Lane)

POLL = timedelta(seconds=1)  # how often each lane checks for due jobs without being woken

REPLACED = [field.name for field in Job._meta.fields if not field.unique]

TASKS: dict[str, "Task"] = {}


@dataclass(frozen=True)
class Task:
    name: str
    lane: Lane
    lease: timedelta
    every: timedelta | None
    run: Callable[..., None]

    def schedule(self, key: str, due_at: datetime | None = None, **arguments: object) -> None:
        """Schedule the task with JSON `arguments`, replacing any job that has the same key."""
        now = timezone.now()
        job = Job(
            key=key, task=self.name, lane=self.lane, arguments=arguments, due_at=due_at or now
        )
        Job.objects.bulk_create(
            [job], update_conflicts=True, unique_fields=["key"], update_fields=REPLACED
        )
        if job.due_at - now < POLL:
            transaction.on_commit(lambda: job_due.send(Job, lane=self.lane))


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
    Job.objects.filter(key__in=keys).delete()
