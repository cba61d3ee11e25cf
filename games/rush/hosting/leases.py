"""Claiming, keeping and giving up the right to run a table."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.jobs.pulse import move_back
from games.rush.live.interface import NO_SHOW, Hold
from games.rush.models import Lease
from games.tables import store
from games.tables.models import Game, Status

TERM = timedelta(seconds=7)


class LeaseLostError(Exception):
    """Another process runs the table now, or the game has ended."""


@dataclass(frozen=True)
class Claim:
    game_id: int
    epoch: int


def holder(game_id: int) -> str | None:
    return holders([game_id]).get(game_id)


def holders(game_ids: Collection[int]) -> dict[int, str]:
    held = Lease.objects.filter(pk__in=game_ids, expires_at__gt=timezone.now()).exclude(owner="")
    return dict(held.values_list("pk", "owner"))


def take(game: Game, owner: str) -> Lease:
    """Claim the game's lease. Call with `game` locked, so that two claims cannot overlap."""
    lease, _ = Lease.objects.get_or_create(game=game)
    lease.owner, lease.epoch, lease.expires_at = owner, lease.epoch + 1, timezone.now() + TERM
    lease.save()
    return lease


def lock(claim: Claim) -> Game:
    """Lock the game for a write. Raises LeaseLostError if the claim is no longer valid."""
    game = store.lock(claim.game_id)
    held = Lease.objects.filter(pk=claim.game_id, epoch=claim.epoch).exists()
    if not held or game.status != Status.PLAYING:
        raise LeaseLostError
    return game


def renew(owner: str, game_ids: Collection[int]) -> None:
    Lease.objects.filter(owner=owner, pk__in=game_ids).update(expires_at=timezone.now() + TERM)


def note_attendance(game_ids: Collection[int]) -> None:
    Lease.objects.filter(pk__in=game_ids).update(attended_at=timezone.now())


def deserted(game_ids: Collection[int], offered_at: datetime) -> set[int]:
    """Which of a party's tables have nobody playing. They have been open since `offered_at`."""
    nobody = Q(held__in=(Hold.EMPTY, Hold.IDLE))
    if timezone.now() - offered_at >= NO_SHOW:
        nobody |= Q(epoch=0)  # no socket has ever come
    return set(Lease.objects.filter(nobody, pk__in=game_ids).values_list("pk", flat=True))


def release_all(owner: str) -> None:
    Lease.objects.filter(owner=owner).update(owner="")


def held_by(owner: str) -> dict[int, tuple[int, int]]:
    """The epoch and the game's revision, for each table that `owner` should still be running."""
    held = Lease.objects.filter(owner=owner, game__status=Status.PLAYING)
    return {pk: (e, rev) for pk, e, rev in held.values_list("pk", "epoch", "game__revision")}


def offer(game: Game) -> None:
    """Create an unowned lease. The process that gets the game's first socket will claim it."""
    Lease.objects.get_or_create(game=game)


def follow_clock_back(by: timedelta, **kwargs: object) -> None:
    """Otherwise a dead owner would keep its tables. A live one renews its leases by itself."""
    move_back(Lease.objects.filter(expires_at__gt=timezone.now() + TERM), "expires_at", by)
