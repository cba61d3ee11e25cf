"""Each player's wins over a chain of rematches."""

from dataclasses import dataclass

from games.tables.models import Game, Seat, Status

LONGEST = 100


@dataclass
class Wins:
    seat: Seat  # the player's seat in their latest game
    wins: int = 0


def tally(game: Game) -> list[Wins]:
    """Most wins first. Empty until there has been a rematch."""
    if game.rematch_of_id is None:
        return []
    chain = [game.pk]
    earlier: int | None = game.rematch_of_id
    while earlier and len(chain) < LONGEST:
        chain.append(earlier)
        earlier = Game.objects.filter(pk=earlier).values_list("rematch_of", flat=True).first()
    scores: dict[int | str, Wins] = {}
    for seat in Seat.objects.filter(game__in=chain, game__status=Status.FINISHED).order_by("-pk"):
        score = scores.setdefault(seat.player_id or seat.bot_name, Wins(seat))
        score.wins += seat.place == 1
    return sorted(scores.values(), key=lambda score: (-score.wins, score.seat.name))
