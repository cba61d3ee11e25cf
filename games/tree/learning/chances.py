"""The chances that a review shows: the coach's estimates, allowing for who sat at the table."""

from games.bots import coach, teacher
from games.bots.tree import LADDER
from games.rules.tree import View
from games.tables.models import Seat
from games.tree.ladder.climb import climb_of
from games.tree.learning.models import Review


def level_of_people(seat: Seat) -> str:
    """The bot that people are taken to play like in this seat's review.

    That is the level that suits this player, or a middle one if they have not tried the ladder.
    """
    climb = climb_of(seat.player)
    return LADDER[climb.suited - 1] if climb.played else coach.PERSON


def bot_like(seat: Seat, review: Review) -> str:
    """The bot that best stands for whoever had this seat."""
    if seat.bot == teacher.NAME:  # it plays to lose, and no other bot does
        return LADDER[0]
    return seat.bot or review.level or coach.PERSON


class Chances:
    def __init__(self, review: Review) -> None:
        self.bots = [bot_like(seat, review) for seat in review.seat.game.seats.all()]

    def at(self, view: View, estimate: float) -> float:
        return coach.calibrated(estimate, view, self.bots)

    def after_move(self, view: View, estimate: float) -> float:
        """For a move from `view`. The last move of a game leaves nothing to chance."""
        return estimate if len(view.owed or ()) == 1 else self.at(view, estimate)


def percent(chance: float) -> int:
    return round(100 * chance)
