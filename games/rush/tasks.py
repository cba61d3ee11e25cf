from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.jobs.queue import task
from games.rush.kind import KIND
from games.rush.models import Lease
from games.tables import store
from games.tables.models import Status

DESERTED = timedelta(days=1)


@task("rush.close_deserted", lane="slow", every=timedelta(minutes=10))
def close_deserted() -> None:
    deserted = Lease.objects.filter(attended_at__lte=timezone.now() - DESERTED)
    for game_id in list(deserted.values_list("pk", flat=True)):
        with transaction.atomic():
            game = store.lock(game_id)
            if game.status != Status.PLAYING:
                deserted.filter(pk=game_id).delete()
            elif deserted.filter(pk=game_id).exists():
                KIND.close(game)
