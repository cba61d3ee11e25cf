"""Queries for a player's inbox and unread notices."""

from django.db.models import Exists, OuterRef, QuerySet

from games.notices.models import Event, Notice
from games.players.models import Player

# Opening a page does not mark these read. The game calls `mark_seen` once the turn is really seen.
SETTLED_BY_THE_GAME = (Event.TURN, Event.REMINDER)


def unread_count(player: Player | None) -> int:
    return player.notices.filter(read_at=None).count() if player else 0


def listed(player: Player) -> QuerySet[Notice]:
    """The inbox, newest first. Turn notices and reminders are hidden once read and superseded."""
    later = player.notices.filter(key=OuterRef("key"), pk__gt=OuterRef("pk"))
    outdated = {"event__in": SETTLED_BY_THE_GAME, "read_at__isnull": False}
    return player.notices.exclude(Exists(later), **outdated).order_by("-pk")


def unread_for_page(player: Player, path: str) -> QuerySet[Notice]:
    """The unread notices that count as read once the player looks at the page at `path`."""
    unread = player.notices.filter(path=path, read_at=None)
    return unread.exclude(event__in=SETTLED_BY_THE_GAME)


def latest_unread_for_page(player: Player | None, path: str) -> int:
    unread = unread_for_page(player, path).values_list("pk", flat=True) if player else ()
    return max(unread, default=0)
