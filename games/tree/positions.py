"""Working out a game's position from its stored moves."""

from dataclasses import dataclass

from games.rules.tree import Position
from games.tables.models import Game


@dataclass(frozen=True)
class Played:
    position: Position
    stand_ins: frozenset[int]  # the places in the log, from 0, of the moves that a stand-in played


def played(game: Game, seats: int) -> Played:
    """The game up to `game.move_count`, secrets included."""
    assert game.option is not None, "the game has not started"
    moves = list(game.moves.filter(number__lte=game.move_count).values_list("data", flat=True))
    position = game.rules.play(game.rules.start(game.seed, seats, game.option), moves)
    return Played(position, frozenset(n for n, move in enumerate(moves) if "stand_in" in move))
