"""Which seat is the visitor's, and who has the host's controls."""

from collections.abc import Mapping
from typing import NamedTuple

from games.players.models import Device, Player
from games.players.visitors import COOKIE, Visitor, token_hash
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


class OwnSeat(NamedTuple):
    game_id: int
    number: int
    player_id: int
    device_id: int


def own_seat_at(slug: str, kind: str, cookies: Mapping[str, str]) -> OwnSeat | None:
    """The usual case of `seat_of` in one narrow query: a signed-in player in a started game.

    At a party, 200 sockets ask in the same second. If this finds nothing, ask `seat_of`.
    """
    found = Device.objects.filter(
        token_hash=token_hash(cookies.get(COOKIE, "")),
        player__seats__game__slug=slug,
    ).values_list(
        "pk", "player", "player__banned", "player__deleted",
        "player__seats__game", "player__seats__game__kind", "player__seats__number",
    )  # fmt: skip
    for device_id, player_id, banned, deleted, game_id, its_kind, number in found:
        if its_kind == kind and number is not None and not (banned or deleted):
            return OwnSeat(game_id, number, player_id, device_id)
    return None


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
