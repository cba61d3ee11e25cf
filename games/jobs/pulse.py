"""The background loop's heartbeat, which shows that it runs, and detects jumps in time."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from games.jobs.models import Job, Pulse
from games.jobs.signals import clock_set_back, outage_ended

INTERVAL = timedelta(seconds=5)
OUTAGE = 4 * INTERVAL


@transaction.atomic
def beat() -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - pulse.at > OUTAGE:
        outage_ended.send(Pulse, began=pulse.at, ended=now)
    elif (by := pulse.at - now) > OUTAGE:
        move_back(Job.objects.all(), "due_at", by)
        clock_set_back.send(Pulse, by=by)
    pulse.at = now
    pulse.save()


def is_beating() -> bool:
    now = timezone.now()
    return Pulse.objects.filter(at__range=(now - OUTAGE, now + OUTAGE)).exists()


def move_back(rows: QuerySet[Model], field: str, by: timedelta) -> None:
    """After the clock was set back, move the times that are still to come back with it."""
    rows.filter(**{f"{field}__gt": timezone.now()}).update(**{field: F(field) - by})
