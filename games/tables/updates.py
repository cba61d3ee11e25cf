"""Telling open pages that their table has changed."""

from django.db import transaction
from django.db.models import F

from games.core.groups import send_to_group
from games.tables.models import Game


def group_of(game_id: int) -> str:
    return f"table.{game_id}"


def announce(game: Game) -> None:
    """After the commit, open pages get a `table-changed` event and fetch their own view."""
    Game.objects.filter(pk=game.pk).update(revision=F("revision") + 1)
    game.refresh_from_db(fields=["revision"])
    send_revision(game)


def send_revision(game: Game) -> None:
    """For a caller that has raised the revision itself."""
    message = {"type": "table.changed", "revision": game.revision}

    # The move is stored whether or not this arrives; pages also ask on every heartbeat.
    transaction.on_commit(lambda: send_to_group(group_of(game.pk), message), robust=True)
