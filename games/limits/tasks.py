from django.utils import timezone

from games.jobs.queue import task
from games.limits.models import Tally
from games.limits.rates import HOUR


@task("limits.forget", lane="slow", every=HOUR)
def forget() -> None:
    Tally.objects.filter(ends_at__lt=timezone.now()).delete()
