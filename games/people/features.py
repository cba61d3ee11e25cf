"""The features that keep rows about a player. Each can merge, forget and export them."""

from importlib import import_module
from typing import Any, Protocol

from django.apps import apps

from games.notices import people as notices
from games.people import circles
from games.players.models import Player
from games.standings import people as standings
from games.tables import people as tables
from games.tables.kinds import KINDS


class Feature(Protocol):
    def merge(self, guest: Player, into: Player) -> None: ...
    def forget(self, player: Player) -> None: ...
    def lazy_export(self, player: Player) -> object:
        """The player's rows as JSON values. A list that grows with a history is an iterator."""


def features() -> dict[str, Feature]:
    """The features, by the key that each has in a player's export.

    The order matters. A party is locked before its games, and games before the standings, which
    read a player's circles before those change.
    """
    of_games: dict[str, Any] = {
        name: import_module(kind.player_data) for name, kind in KINDS.items() if kind.player_data
    }
    first: dict[str, Feature] = {"tables": tables, "standings": standings}
    above: dict[str, Any] = {
        app.label: import_module(app.player_data)
        for app in apps.get_app_configs()
        if hasattr(app, "player_data")
    }
    return {**above, **first, **of_games, "notices": notices, "circles": circles}
