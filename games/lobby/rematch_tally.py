"""Each player's wins over a chain of rematches."""

from dataclasses import dataclass

from games.tables import evenings
from games.tables.models import Game, Seat, Status


@dataclass
class Wins:
    seat: Seat  # the player's seat in their latest game
    wins: int = 0


def tally(game: Game) -> list[Wins]:
    """Most wins first. Empty until there has been a rematch."""
    if game.rematch_of_id is None:
        return []
    chain = evenings.game_ids(game)
    scores: dict[int | str, Wins] = {}
    for seat in Seat.objects.filter(game__in=chain, game__status=Status.FINISHED).order_by("-pk"):
        score = scores.setdefault(seat.player_id or seat.name, Wins(seat))
        score.wins += seat.place == 1
    return sorted(scores.values(), key=lambda score: (-score.wins, score.seat.name))
