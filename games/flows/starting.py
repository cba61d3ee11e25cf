"""Starting games: from a lobby, alone against bots, or as a rematch."""

from django.db import transaction

from games.flows.kinds import KINDS
from games.tables import lobby
from games.tables.models import Game


@transaction.atomic
def start(game: Game) -> Game:
    game = lobby.lock_lobby(game)
    lobby.draw_seats(game)
    KINDS[game.kind].begin(game)
    return game
