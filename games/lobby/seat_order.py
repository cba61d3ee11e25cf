"""Who plays first, and who next."""

import secrets
from collections.abc import Hashable

from games.tables.kinds import KINDS
from games.tables.models import Game, Seat


def moves_round(game: Game) -> bool:
    """Whether this game takes its order from the last one."""
    return game.rematch_of_id is not None and KINDS[game.kind].first_seat_moves_round


def order_of_play(game: Game, seats: list[Seat]) -> list[Seat]:
    """The order is drawn, unless it `moves_round`: then whoever was second begins.

    A newcomer takes the place of somebody who has gone, or else comes last.
    """
    drawn = list(seats)
    secrets.SystemRandom().shuffle(drawn)
    if not moves_round(game):
        return drawn
    before = [_who(seat) for seat in Seat.objects.filter(game=game.rematch_of_id)]
    stayed = {_who(seat): seat for seat in drawn if _who(seat) in before}
    newcomers = [seat for seat in drawn if seat not in stayed.values()]
    order = []
    for who in before[1:] + before[:1]:
        if who in stayed:
            order.append(stayed.pop(who))
        elif newcomers:
            order.append(newcomers.pop())
    return order + newcomers


def _who(seat: Seat) -> Hashable:
    return seat.player_id or (seat.bot, seat.bot_name, seat.namesake)
