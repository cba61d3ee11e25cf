"""The guided first game: a real game, from a seed that brings up each lesson in turn."""

from django.db import transaction

from games.limits.rates import NEW_GAMES
from games.lobby import seating
from games.players.models import Player
from games.tables.models import Game, Kind
from games.tree import turns

SEED = "first-christmas-6907"
TARGET = 5
SETTINGS = {"tracker": False}  # one thing less to look at
TEACHER = "reindeer"  # it uses no dice, so a learner who follows the steps gets the planned game


def is_guided(game: Game) -> bool:
    return game.seed == SEED


@transaction.atomic
def start_guided(player: Player) -> Game:
    NEW_GAMES.spend(player.pk)
    game = seating.open_table(Kind.TREE, player, seed=SEED, option=TARGET, settings=SETTINGS)
    seating.sit(game, player)
    seating.add_bot(game, TEACHER)
    game = seating.lock_lobby(game)
    seating.draw_seats(game, shuffle=False)
    turns.begin(game)
    return game
