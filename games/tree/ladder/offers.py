"""What the result of a ladder game says, and which game it offers next."""

from typing import NamedTuple

from games.tables.models import Game, Seat
from games.tree.ladder.climb import climb_of, level_of
from games.tree.ladder.levels import LEVELS, TOP, Level


class Offer(NamedTuple):
    played: Level
    next: Level
    opponents: int
    won: bool


def offer_after(game: Game, seat: Seat) -> Offer | None:
    """None if Rematch is the way on: this was no ladder game, or somebody waits to join."""
    level, seats = level_of(game), list(game.seats.all())
    opponents = sum(bool(each.bot) for each in seats)
    if level is None or opponents != len(seats) - 1 or game.invitations.exists():
        return None
    number, won = level.number, seat.place == 1
    if won:
        number = min(number + 1, TOP)
    elif seat.place and climb_of(seat.player).is_too_hard(number):
        number -= 1
    return Offer(level, LEVELS[number], opponents, won)
