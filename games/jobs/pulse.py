"""The background loop's heartbeat, which shows whether it is running and detects outages."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.jobs.models import Pulse
from games.jobs.signals import outage_ended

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
    pulse.at = now
    pulse.save()


def is_beating() -> bool:
    return Pulse.objects.filter(at__gte=timezone.now() - OUTAGE).exists()
