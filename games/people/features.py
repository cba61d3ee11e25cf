"""The features that keep rows about a player. Each can `merge`, `forget` and `export` them."""

from typing import Protocol

from games.notices import people as notices
from games.people import circles
from games.players.models import Player
from games.standings import people as standings
from games.tables import people as tables
from games.tree import people as tree


class Feature(Protocol):
    def merge(self, guest: Player, into: Player) -> None: ...
    def forget(self, player: Player) -> None: ...
    def export(self, player: Player) -> object: ...


# In this order: games are locked before standings, which look at circles before those change.
FEATURES: dict[str, Feature] = {
    "tables": tables,
    "standings": standings,
    "tree": tree,
    "notices": notices,
    "circles": circles,
}
