"""Starting a game that counts for the climb."""

from django.db import transaction

from games.lobby import seating, starting
from games.players.models import Player
from games.rules.tree import RULES
from games.tables.models import Game
from games.tables.store import lock
from games.tables.updates import announce
from games.tree import paces
from games.tree.ladder.climb import SETTING, climb_of
from games.tree.ladder.levels import LEVELS


@transaction.atomic
def start_level(player: Player, level: int, opponents: int = 1, after: Game | None = None) -> Game:
    """`after` is the player's last game. The new one is its rematch, unless it has one already.

    The first seat then moves round, and a big screen follows.
    """
    if after and Game.objects.filter(rematch_of=lock(after.pk)).exists():
        after = None
    settings = {"pace": paces.NO_LIMIT.key, "tracker": True, SETTING: level}
    game = starting.open_lobby(RULES.name, player, settings=settings, rematch_of=after)
    for _each in range(opponents):
        seating.add_bot(game, LEVELS[level].bot)
    if after:
        announce(after)
    return starting.start(game)


def start_suited(player: Player) -> Game:
    return start_level(player, climb_of(player).suited)
