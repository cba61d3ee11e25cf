"""Telling open pages that their table has changed."""

from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.core.groups import send_to_group
from games.tables.models import Game
from games.ui.prepared import Slot, Statement, prepared
from games.ui.writes import update


def group_of(game_id: int) -> str:
    return f"table.{game_id}"


@cache
def _revise() -> Statement:
    return update(Game.objects.filter(pk=Slot("game")), revision=F("revision") + 1)


@prepared
def _revision() -> QuerySet[Any]:
    return Game.objects.filter(pk=Slot("game")).values_list("revision")


def announce(game: Game) -> None:
    """After the commit, open pages get a `table-changed` event and fetch their own view."""
    _revise().run(game=game.pk)
    if not (found := _revision().rows(game=game.pk)):
        raise Game.DoesNotExist
    game.revision = found[0][0]
    send_revision(game)


def send_revision(game: Game) -> None:
    """For a caller that has raised the revision itself."""
    message = {"type": "table.changed", "revision": game.revision}

    # The move is stored whether or not this arrives; pages also ask on every heartbeat.
    transaction.on_commit(lambda: send_to_group(group_of(game.pk), message), robust=True)
