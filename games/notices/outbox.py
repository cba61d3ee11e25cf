"""Telling players things. Call these inside the transaction that causes the news."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils import timezone

from games.notices.models import Event, Notice
from games.players.locale import speaking_to
from games.players.models import Player


class Words(NamedTuple):
    """Plain text. It leaves the site, so it never holds a secret card."""

    title: str
    body: str = ""


def notify(player: Player, event: Event, key: str, path: str, words: Callable[[], Words]) -> None:
    """`words` is called in the player's language and time zone. The notice leads to `path`."""
    with speaking_to(player):
        title, body = words()
    Notice.objects.create(player=player, event=event, key=key, title=title, body=body, path=path)


def settle(player: Player, *keys: str) -> None:
    """The player has seen or done what these notices tell: mark them read, and send no more."""
    unread = Notice.objects.filter(player=player, key__in=keys, read_at=None)
    unread.update(read_at=timezone.now())
