"""The guided first game: a real game, from a seed that gives an example of each lesson."""

from django.db import transaction

from games.bots import teacher
from games.lobby import seating, starting
from games.players.models import Player
from games.rules.tree import RULES, Move, View
from games.tables.models import Game
from games.tree.learning.lessons import is_same, lesson_for

SEED = "first-christmas-19984"
EARLIER_SEEDS = ("first-christmas-6907",)  # games that were begun with these keep their guide
TARGET = 5
SETTINGS = {"tracker": False}  # one thing less to look at
TEACHER = teacher.NAME


def is_guided(game: Game) -> bool:
    return game.seed in (SEED, *EARLIER_SEEDS) and not game.is_played_on


def was_advised(game: Game, view: View, move: Move) -> bool:
    """Whether the guide told the learner to play `move`. `view` is theirs, from just before it."""
    return is_guided(game) and view.turn == view.seat and is_same(lesson_for(view).move, move)


@transaction.atomic
def start_guided(player: Player) -> Game:
    fields = {"seed": SEED, "option": TARGET, "settings": SETTINGS, "rules_version": RULES.version}
    game = starting.open_lobby(RULES.name, player, seated=True, **fields)
    seating.add_bot(game, TEACHER)
    return starting.start(game, shuffle=False)
