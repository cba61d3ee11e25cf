"""Games on the ladder with a chosen ending. They have places, but no moves."""

from django.db import transaction

from games.standings.results import finish_game
from games.tables import store
from games.tree import clocks
from games.tree.ladder.starting import start_level


@transaction.atomic
def finish(game, place):
    """End a game in which the one person takes this place."""
    game = store.lock(game.pk)
    seats = list(game.seats.all())
    others = iter(each for each in range(1, len(seats) + 1) if each != place)
    clocks.stop(game)
    finish_game(game, [next(others) if seat.bot else place for seat in seats])
    return game


def climbed(player, level, place=1, opponents=1):
    return finish(start_level(player, level, opponents), place)
