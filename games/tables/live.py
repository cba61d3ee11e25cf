"""Telling open pages that their table has changed."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F

from games.tables.models import Game


def group_of(game_id: int) -> str:
    return f"table.{game_id}"


def announce(game: Game) -> None:
    """After the commit, open pages get a `table-changed` event and fetch their own view."""
    Game.objects.filter(pk=game.pk).update(revision=F("revision") + 1)
    game.refresh_from_db(fields=["revision"])
    message = {"type": "table.changed", "revision": game.revision}

    def send() -> None:
        async_to_sync(get_channel_layer().group_send)(group_of(game.pk), message)

    # The move is stored whether or not this arrives; pages also ask on every heartbeat.
    transaction.on_commit(send, robust=True)
