"""Numbering the seats that share a name, so that a second Nan is "Nan 2"."""

from collections.abc import Sequence

from django.db import transaction

from games.core.text import drawn_alike
from games.players.models import Player
from games.tables.models import Game, Seat
from games.tables.store import lock_unfinished
from games.tables.updates import announce


def number(seat: Seat, others: Sequence[Seat]) -> None:
    """Set `seat.namesake` to the lowest number that makes its name unique. This does not save."""
    seat.namesake = 1
    while any(drawn_alike(other.name, seat.name) for other in others):
        seat.namesake += 1


def close_gaps(game: Game) -> None:
    """Renumber the seats that share a name, after someone leaves. Call with the lobby locked."""
    seats = list(game.seats.all())
    for place, seat in enumerate(seats):
        _renumber(seat, seats[:place])


@transaction.atomic
def follow_name(player: Player, **kwargs: object) -> None:
    """Renumber a renamed player's seats, in past games too. Nobody else's number changes."""
    unfinished = lock_unfinished(player)
    for game in Game.objects.filter(seats__player=player).prefetch_related("seats").iterator(500):
        seats = list(game.seats.all())
        theirs = next(seat for seat in seats if seat.player_id == player.pk)
        _renumber(theirs, [seat for seat in seats if seat != theirs])
    for game in unfinished:
        announce(game)


def _renumber(seat: Seat, others: Sequence[Seat]) -> None:
    was = seat.namesake
    number(seat, others)
    if seat.namesake != was:
        seat.save(update_fields=["namesake"])
