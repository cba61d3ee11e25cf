"""What the end of a game means for the standings."""

from collections.abc import Sequence

from games.tables.models import Game
from games.tables.store import end


def finish_game(game: Game, places: Sequence[int]) -> None:
    """Call in the transaction that stores the last move, once the seats' columns are saved."""
    end(game, places)
