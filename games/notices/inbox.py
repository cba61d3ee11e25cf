"""What a player has not read yet."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.notices.models import Event, Notice
from games.players.models import Player
from games.ui.prepared import Slot, prepared

# Only the game knows whether a turn was really seen, and it calls `settle` for these.
SETTLED_BY_THE_GAME = (Event.TURN, Event.REMINDER)


@prepared
def _unread() -> QuerySet[Any]:
    unread = Notice.objects.filter(player=Slot("player"), read_at=None)
    return unread.values("player").annotate(count=Count("*")).values_list("count")


def unread_count(player: Player | None) -> int:
    return sum(count for (count,) in _unread().rows(player=player.pk)) if player else 0


def listed(player: Player) -> QuerySet[Notice]:
    """Newest first, without a game's earlier turns, which would bury the rest."""
    later = player.notices.filter(key=OuterRef("key"), pk__gt=OuterRef("pk"))
    outdated = {"event__in": SETTLED_BY_THE_GAME, "read_at__isnull": False}
    return player.notices.exclude(Exists(later), **outdated).order_by("-pk")


def told_by(player: Player | Slot, path: str | Slot) -> QuerySet[Notice]:
    """Unread news that anyone who looks at the page at `path` has had."""
    unread = Notice.objects.filter(Q(player=player, path=path), read_at=None)
    return unread.exclude(event__in=SETTLED_BY_THE_GAME)


@prepared
def _told() -> QuerySet[Any]:
    return told_by(Slot("player"), Slot("path")).values_list("pk")


def latest_told_by(player: Player | None, path: str) -> int:
    told = _told().rows(player=player.pk, path=path) if player else []
    return max((pk for (pk,) in told), default=0)
