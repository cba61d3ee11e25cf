"""Claiming and running jobs, one at a time. The loop calls these steps, and so do tests."""

import logging
import secrets
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.jobs.models import Job
from games.jobs.queue import LANES, TASKS, Lane

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)


def run_next(lane: Lane) -> datetime | None:
    """Run the lane's most overdue job. Returns when to call again, or None if it has no jobs."""
    now = timezone.now()
    job = Job.objects.filter(lane=lane, task__in=TASKS).order_by("due_at", "pk").first()
    if job is None or job.due_at > now:
        return job.due_at if job else None
    task, lease = TASKS[job.task], secrets.token_hex(16)
    # Lease the job by postponing `due_at`. If this process dies, the job becomes due again.
    unchanged = Job.objects.filter(pk=job.pk, due_at=job.due_at, lease=job.lease)
    if not unchanged.update(lease=lease, due_at=now + task.lease, attempts=F("attempts") + 1):
        return now
    # Rescheduling a running job clears its lease, so the updates below then leave it alone.
    ours = Job.objects.filter(pk=job.pk, lease=lease)
    if (claimed := ours.first()) is None:
        return now
    try:
        task.run(**claimed.arguments)
    except Exception as error:
        wait = min(FIRST_RETRY * 2 ** min(job.attempts, 20), LONGEST_RETRY)
        ours.update(lease="", due_at=timezone.now() + wait, error=repr(error)[:1000])
        # Last, because if the database is gone the line above raises, and the loop says so once.
        logger.exception("Job %s failed", job.key)
    else:
        if task.every:
            ours.update(lease="", due_at=timezone.now() + task.every, attempts=0, error="")
        else:
            ours.delete()
    return now


def run_due() -> None:
    """Run every job that is due, including any that those jobs schedule for now."""
    lanes = Job.objects.filter(lane__in=LANES, task__in=TASKS).values_list("lane", flat=True)
    while due := set(lanes.filter(due_at__lte=timezone.now())):
        for lane in LANES:
            if lane in due:
                run_next(lane)


def schedule_repeating() -> None:
    for task in TASKS.values():
        if task.every and not Job.objects.filter(key=task.name).exists():
            task.schedule(task.name)
