"""The guided first game: a real game, from a seed whose deals teach one thing each.

In the first hand the learner passes a say-it card and then races for a token, since a bot makes
the four. In the second the learner makes it.
"""

from django.db import transaction

from games.limits.rates import NEW_GAMES
from games.players.models import Player
from games.rush import leases
from games.tables import lobby
from games.tables.models import Game, Kind

SEED = "first-rush-28455"


def is_guided(game: Game) -> bool:
    return game.seed == SEED


@transaction.atomic
def start_guided(player: Player) -> Game:
    NEW_GAMES.spend(player.pk)
    game = lobby.open_table(Kind.RUSH, player, seed=SEED)
    lobby.sit(game, player)
    lobby.add_bot(game, "gentle")
    lobby.add_bot(game, "gentle")
    game = lobby.lock_lobby(game)
    lobby.draw_seats(game, shuffle=False)
    leases.offer(game)
    return game
