"""The guided first game: a real game, from a seed whose deals teach one thing each.

In the first hand the learner passes a say-it card and then races for a token, since a bot makes
the four. In the second the learner makes it.
"""

from django.db import transaction

from games.limits.rates import NEW_GAMES
from games.lobby import seating
from games.players.models import Player
from games.rush.hosting import leases
from games.tables.models import Game, Kind

SEED = "first-rush-28455"


def is_guided(game: Game) -> bool:
    return game.seed == SEED


@transaction.atomic
def start_guided(player: Player) -> Game:
    NEW_GAMES.spend(player.pk)
    game = seating.open_table(Kind.RUSH, player, seed=SEED)
    seating.sit(game, player)
    seating.add_bot(game, "gentle")
    seating.add_bot(game, "gentle")
    game = seating.lock_lobby(game)
    seating.draw_seats(game, shuffle=False)
    leases.offer(game)
    return game
