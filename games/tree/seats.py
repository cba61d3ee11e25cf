"""Who sits at a game of Christmas Tree."""

from collections.abc import Sequence

from games.tables.models import Game, Seat
from games.tree.models import Presence


def seats_of(game: Game) -> list[Seat]:
    """In seat order, each with its player and its presence, in one query."""
    seats = list(game.seats.select_related("presence"))
    for seat in seats:
        if not hasattr(seat, "presence"):  # it is stored when it first changes
            seat.presence = Presence(seat_id=seat.pk)
    return seats


def people_in(seats: Sequence[Seat]) -> list[Seat]:
    """The seats of people who have not resigned."""
    return [seat for seat in seats if not seat.bot and not seat.conduct]


def is_solo(seats: Sequence[Seat]) -> bool:
    return sum(not seat.bot for seat in seats) == 1


def number_of(seat: Seat) -> int:
    assert seat.number is not None, "the game has not started"
    return seat.number
