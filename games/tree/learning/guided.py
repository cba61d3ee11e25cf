"""The guided first game: a real game, from a seed that brings up each lesson in turn."""

from django.db import transaction

from games.lobby import seating, starting
from games.players.models import Player
from games.rules.tree import RULES, Move, View
from games.tables.models import Game
from games.tree.learning.lessons import lesson_for

SEED = "first-christmas-6907"
TARGET = 5
SETTINGS = {"tracker": False}  # one thing less to look at
TEACHER = "reindeer"  # not random, so a learner who follows the steps gets the planned game


def is_guided(game: Game) -> bool:
    return game.seed == SEED


def was_advised(game: Game, view: View, move: Move) -> bool:
    """Whether the guide told the learner to play `move`. `view` is theirs, from just before it."""
    return is_guided(game) and view.turn == view.seat == 0 and lesson_for(view).move == move


@transaction.atomic
def start_guided(player: Player) -> Game:
    fields = {"seed": SEED, "option": TARGET, "settings": SETTINGS, "rules_version": RULES.version}
    game = starting.open_lobby(RULES.name, player, seated=True, **fields)
    seating.add_bot(game, TEACHER)
    return starting.start(game, shuffle=False)
