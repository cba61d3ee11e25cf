"""Creating and closing notices. Call these in the transaction that makes the change they report."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.notices import mentions, routes, tasks, timing
from games.notices.models import Delivery, Event, Notice, Preferences, State
from games.players.locale import locale_of
from games.players.models import Player


class Words(NamedTuple):
    """A notice's plain text. It is sent outside the site, so it must never name a hidden card.

    Write each player's name with `games.notices.mentions.mention`, or a seat's `mention`.
    """

    title: str
    body: str = ""


@transaction.atomic(savepoint=False)
def notify(player: Player, event: Event, key: str, path: str, words: Callable[[], Words]) -> None:
    """Create a notice that links to `path`. `words` runs in the player's language and zone."""
    if player.has_gone:
        return
    with locale_of(player):
        marked = list(map(str, words()))  # lazy translations must be evaluated inside this block
    title, body = map(mentions.unmarked, marked)
    notice = player.notices.create(
        event=event, key=key, title=title, body=body, marked=marked, path=path
    )
    notice.mentions.add(*mentions.mentioned(*marked))
    if usable := routes.usable(player):
        preferences = Preferences.of(player)
        for route in usable:
            if preferences.wants(route.carrier, event):
                delivery = notice.deliveries.create(route=route)
                tasks.schedule_delivery(delivery, timing.send_at(notice, route, preferences))


def unread(keys: Sequence[str], player_id: int | None = None) -> list[int]:
    """The ids of the unread notices with these keys: one player's, or else everyone's."""
    notices = Notice.objects.filter(key__in=keys, read_at=None)
    if player_id is not None:
        notices = notices.filter(player=player_id)
    return list(notices.values_list("pk", flat=True))


def mark_seen(player: Player, *keys: str) -> None:
    """Close the player's notices with these keys, because they have seen or acted on them."""
    close(player.notices.filter(key__in=keys))


def withdraw(*keys: str) -> None:
    """Close everyone's notices with these keys, because they no longer apply."""
    close(Notice.objects.filter(key__in=keys), withdrawn=True)


def close(notices: QuerySet[Notice], withdrawn: bool = False) -> None:
    """Mark these notices read, and drop any delivery of them that still waits."""
    # Most calls find nothing, and those must not queue for the database's write lock.
    if ids := list(notices.filter(read_at=None).values_list("pk", flat=True)):
        with transaction.atomic(savepoint=False):
            Notice.objects.filter(pk__in=ids).update(read_at=timezone.now(), withdrawn=withdrawn)
            Delivery.objects.filter(notice__in=ids, state=State.WAITING).update(state=State.DROPPED)


def reschedule(player: Player) -> None:
    """Reschedule the player's waiting deliveries. Call it after their settings change."""
    waiting = Delivery.objects.filter(route__player=player, state=State.WAITING)
    for delivery in waiting.select_related("route"):
        tasks.schedule_delivery(delivery, timezone.now())
