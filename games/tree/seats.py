"""Who sits at a game of Christmas Tree."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.tables.models import Game, Seat
from games.tree.models import Presence
from games.ui.prepared import Slot, prepared


@prepared
def _seats() -> QuerySet[Seat]:
    return Seat.objects.filter(game=Slot("game")).select_related("presence")


def seats_of(game: Game) -> list[Seat]:
    """In seat order, each with its player and its presence, in one query."""
    seats = _seats().all(game=game.pk)
    for seat in seats:
        seat.game = game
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
