from datetime import timedelta

from django.utils import timezone

from games.jobs.pulse import move_back
from games.jobs.queue import task
from games.limits.models import Tally
from games.limits.rates import HOUR


@task("limits.forget", lane="slow", every=HOUR)
def forget() -> None:
    Tally.objects.filter(ends_at__lt=timezone.now()).delete()


def follow_clock_back(by: timedelta, **kwargs: object) -> None:
    move_back(Tally.objects.all(), "ends_at", by)
