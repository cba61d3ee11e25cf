from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone, translation

from games.players.models import Player


@contextmanager
def speaking_to(player: Player) -> Iterator[None]:
    """Write words and times as this player reads them."""
    with translation.override(player.language), timezone.override(player.time_zone):
        yield
