"""Which seat is the visitor's, and who has the host's controls."""

from games.players.models import Player
from games.players.visitors import Visitor
from games.tables import seat_keys
from games.tables.models import Game, Remark, Seat, Status
from games.tables.updates import announce


def seat_of(game: Game, visitor: Visitor) -> Seat | None:
    """The seat whose hand this visitor may see and play; None for a spectator."""
    if visitor.player and (seat := game.seats.filter(player=visitor.player).first()):
        seat.player = visitor.player
        return seat
    if visitor.device is None:
        return None
    opened = game.seats.filter(keys__device=visitor.device, player__banned=False)
    return opened.order_by("-keys__opened_at", "-keys__pk").first()


def player_of(game: Game, visitor: Visitor, seat: Seat | None) -> Player | None:
    """Whom the visitor acts as at this table. `seat` is the visitor's, or None.

    In a rematch's lobby, a browser that held a seat by a link is still that seat's player.
    """
    if seat:
        return seat.player
    if visitor.device and game.status == Status.LOBBY and game.rematch_of:
        invited = visitor.player and game.invitations.filter(player=visitor.player).exists()
        old = None if invited else seat_of(game.rematch_of, visitor)
        if old and any(key.device_id == visitor.device.pk for key in seat_keys.for_rematch(old)):
            return old.player
    return visitor.player


def is_host(game: Game, visitor: Visitor, seat: Seat | None) -> bool:
    """Whether the visitor is the host. `seat` is the visitor's, or None: a host need not play."""
    holder = seat.player if seat else visitor.player
    return holder is not None and holder.pk == game.host_id


def hand_over(game: Game, to: Seat | None = None) -> bool:
    """Give the host's controls to `to`, or to the longest-seated other player who is still in."""
    others = game.seats.filter(bot="", conduct="", player__deleted=False, player__banned=False)
    heir = to or others.exclude(player_id=game.host_id).order_by("pk").first()
    if heir is None or heir.player is None:
        return False
    game.host = heir.player
    game.save(update_fields=["host"])
    game.remarks.create(what=Remark.What.NEW_HOST, seat=heir, after_move=game.move_count)
    announce(game)
    return True
