"""The guided first game: a real game, from a seed whose deals teach one thing each.

In the first hand the learner passes a say-it card and then races for a token, because a bot makes
four of a kind. In the second hand the learner makes four of a kind.
"""

from django.db import transaction

from games.bots.rush import MATCHED
from games.lobby import seating, starting
from games.players.models import Player
from games.rules.rush import RULES
from games.rush.forms import DEFAULT_SETTINGS
from games.tables.models import Game

SEED = "first-rush-28455"


def is_guided(game: Game) -> bool:
    return game.seed == SEED


@transaction.atomic
def start_guided(player: Player) -> Game:
    game = starting.open_lobby(
        RULES.name, player, seed=SEED, rules_version=RULES.version, settings=dict(DEFAULT_SETTINGS)
    )
    # They are slow tutors in this game, and take the learner's speed in its rematch.
    seating.add_bot(game, MATCHED)
    seating.add_bot(game, MATCHED)
    return starting.start(game, shuffle=False)
