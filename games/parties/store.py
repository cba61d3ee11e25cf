"""Locking a party, and saving it so that open pages and its timer follow."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.jobs.queue import TASKS, cancel
from games.parties.models import Guest, Party, Stage
from games.players.models import Player

CHECK_TABLES = timedelta(seconds=2)


class PartyError(Exception):
    """Something that cannot be done. Its text is shown to whoever asked."""


def lock(party_id: int) -> Party:
    """Fetch the party and lock its row until the transaction ends."""
    return Party.objects.select_for_update(no_key=True).get(pk=party_id)


def lock_all(*players: Player) -> list[Party]:
    """Lock and return the parties that these players joined or run."""
    joined = Q(pk__in=Guest.objects.filter(player__in=players).values("party"))
    theirs = Party.objects.filter(joined | Q(host__in=players) | Q(screen_host__in=players))
    return list(theirs.select_for_update(no_key=True).order_by("pk"))


def lock_before_games(players: Sequence[Player], **kwargs: object) -> None:
    lock_all(*players)


def save(party: Party) -> None:
    """Save a locked party after any change to it or to its guests."""
    party.revision += 1
    party.save()
    set_timer(party)


def set_timer(party: Party) -> None:
    key, due_at = f"party:{party.pk}", party.due_at
    if due_at is None or party.paused_at:
        cancel(key)
        return
    if party.stage == Stage.ROUND:  # it ends sooner if its tables have finished
        due_at = min(due_at, timezone.now() + CHECK_TABLES)
    TASKS["parties.advance"].schedule(key, due_at, party_id=party.pk)
