"""Telling players things. Call these inside the transaction that causes the news."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import DateTimeField, QuerySet
from django.utils import timezone

from games.notices import routes, tasks, timing
from games.notices.models import Delivery, Event, Notice, Preferences, State
from games.players.locale import speaking_to
from games.players.models import Player
from games.ui.prepared import Slot, Statement, prepared
from games.ui.writes import create, update


class Words(NamedTuple):
    """Plain text. It leaves the site, so it never holds a secret card."""

    title: str
    body: str = ""


@transaction.atomic(savepoint=False)
def notify(player: Player, event: Event, key: str, path: str, words: Callable[[], Words]) -> None:
    """`words` is called in the player's language and time zone. The notice leads to `path`."""
    if player.has_gone:
        return
    with speaking_to(player):
        title, body = map(str, words())  # a lazy translation must be read here too
    notice = create(Notice(player=player, event=event, key=key, title=title, body=body, path=path))
    if usable := routes.usable(player):
        preferences = Preferences.of(player)
        for route in usable:
            if preferences.wants(route.carrier, event):
                delivery = create(Delivery(notice=notice, route=route))
                tasks.schedule_delivery(delivery, timing.send_at(notice, route, preferences))


@prepared
def _unread(keys: int, of_one_player: bool) -> QuerySet[Any]:
    unread = Notice.objects.filter(key__in=[Slot(f"key{n}") for n in range(keys)], read_at=None)
    return (unread.filter(player=Slot("player")) if of_one_player else unread).values_list("pk")


def unread(keys: Sequence[str], player_id: int | None = None) -> list[int]:
    """The ids of the unread notices with these keys: one player's, or else everyone's."""
    if not keys:
        return []
    named = {f"key{n}": key for n, key in enumerate(keys)}
    found = _unread(len(keys), player_id is not None).rows(player=player_id, **named)
    return [pk for (pk,) in found]


def settle(player: Player, *keys: str) -> None:
    """The player has seen or done what these notices tell: mark them read, and send no more."""
    _close(unread(keys, player.pk))


def withdraw(*keys: str) -> None:
    """What these notices tell is no longer true for anyone."""
    _close(unread(keys), withdrawn=True)


def close(notices: QuerySet[Notice], withdrawn: bool = False) -> None:
    _close(list(notices.filter(read_at=None).values_list("pk", flat=True)), withdrawn)


def _close(ids: list[int], withdrawn: bool = False) -> None:
    # Most calls find nothing, and those must not queue for the database's write lock.
    if ids:
        with transaction.atomic(savepoint=False):
            now = timezone.now()
            for notice in ids:
                _mark_read(withdrawn).run(notice=notice, now=now)
                _drop_deliveries().run(notice=notice)


@cache
def _mark_read(withdrawn: bool) -> Statement:
    notice = Notice.objects.filter(pk=Slot("notice"))
    return update(notice, read_at=Slot("now", DateTimeField()), withdrawn=withdrawn)


@cache
def _drop_deliveries() -> Statement:
    waiting = Delivery.objects.filter(notice=Slot("notice"), state=State.WAITING)
    return update(waiting, state=State.DROPPED)


def reconsider(player: Player) -> None:
    """Work out anew when the player's waiting notices go, after their settings changed."""
    waiting = Delivery.objects.filter(route__player=player, state=State.WAITING)
    for delivery in waiting.select_related("route"):
        tasks.schedule_delivery(delivery, timezone.now())
