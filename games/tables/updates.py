"""Telling open pages that their table has changed."""

from django.db import transaction
from django.db.models import F

from games.core.groups import send_to_group
from games.tables.models import Game


def group_of(game_id: int) -> str:
    return f"table.{game_id}"


def announce(game: Game) -> None:
    """Raise the game's revision. After the commit, open pages get `table-changed` and refresh."""
    Game.objects.filter(pk=game.pk).update(revision=F("revision") + 1)
    game.refresh_from_db(fields=["revision"])
    send_revision(game)


def send_revision(game: Game) -> None:
    """Send the revision to open pages after the commit. The caller has already raised it."""
    message = {"type": "table.changed", "revision": game.revision}

    # The move is stored whether or not this arrives; pages also ask on every heartbeat.
    transaction.on_commit(lambda: send_to_group(group_of(game.pk), message), robust=True)
