"""Knowing that the loop runs, and for how long it did not."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.jobs.models import Pulse

INTERVAL = timedelta(seconds=5)
OUTAGE = 4 * INTERVAL

OutageHook = Callable[[datetime, datetime], None]
_hooks: list[OutageHook] = []


def after_outage(hook: OutageHook) -> OutageHook:
    """Call `hook(began, ended)` once for each outage, before any overdue job runs."""
    _hooks.append(hook)
    return hook


@transaction.atomic
def beat() -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - pulse.at > OUTAGE:
        for hook in _hooks:
            hook(pulse.at, now)
    pulse.at = now
    pulse.save()


def is_beating() -> bool:
    return Pulse.objects.filter(at__gte=timezone.now() - OUTAGE).exists()
