from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.jobs.queue import task
from games.lobby.cleanup import CODE_KEPT, LOBBY_KEPT
from games.parties import rounds, store, timetable
from games.parties.models import Party


# The lease is short, because after a crash a whole room waits for it to run out.
@task("parties.advance", lease=timedelta(seconds=10))
def advance(party_id: int) -> None:
    rounds.advance(party_id)


@task("parties.clear_away", lane="slow", every=timedelta(hours=1))
def clear_away() -> None:
    """Free old codes, delete parties that never began, and end those that were left paused."""
    now = timezone.now()
    Party.objects.filter(ended_at__lt=now - CODE_KEPT, code__gt="").update(code="")
    unfinished = Party.objects.filter(ended_at=None)
    Party.objects.filter(round=None, created_at__lt=now - LOBBY_KEPT).delete()
    forgotten = unfinished.filter(paused_at__lt=now - timetable.FORGOTTEN).exclude(round=None)
    for party_id in list(forgotten.values_list("pk", flat=True)):
        with transaction.atomic():
            party = store.lock(party_id)
            if forgotten.filter(pk=party_id).exists():
                rounds.finish(party)
                store.save(party)
