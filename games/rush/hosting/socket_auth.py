"""Identifying the visitor behind a socket, and closing the socket when that identity changes."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.core.sockets import in_database
from games.players.models import Device
from games.players.visitors import visitor_with
from games.rules.rush import RULES
from games.rush.live.wire import Close, ToClient
from games.tables.models import Game, Status
from games.tables.seats import own_seat_at, seat_of
from games.tables.shared_devices import seats_here

RECHECK_SECONDS = 120.0


@dataclass(frozen=True)
class Identity:
    game_id: int
    seat: int | None
    player_id: int | None  # whom they act as at this table
    device_id: int | None
    device_player_id: int | None


def identify(slug: str, cookies: Mapping[str, str], end: str = "") -> Identity | None:
    """Identify a visitor. Returns None if there is no such game of Rush, or it has not started.

    On a device that two people share, `end` is the number of one of their seats. If the device
    does not hold that seat, this also returns None.
    """
    if not end and (found := own_seat_at(slug, RULES.name, cookies)):
        return Identity(
            found.game_id, found.number, found.player_id, found.device_id, found.player_id
        )
    game = Game.objects.filter(slug=slug, kind=RULES.name).exclude(status=Status.LOBBY).first()
    if game is None:
        return None
    visitor = visitor_with(cookies)
    seat, own = seat_of(game, visitor), visitor.player.pk if visitor.player else None
    if end:
        here = seats_here(game, visitor, seat)
        if game.run_from and visitor.device:  # at a party, the two may be at different tables
            here = list(game.seats.filter(player__devices=visitor.device, player__banned=False))
        seat = next((each for each in here if str(each.number) == end), None)
        if seat is None:
            return None
    return Identity(
        game_id=game.pk,
        seat=seat.number if seat else None,
        player_id=seat.player_id if seat else own,
        device_id=visitor.device.pk if visitor.device else None,
        device_player_id=own,
    )


def _players_on(device_ids: Collection[int]) -> dict[int | None, int | None]:
    devices = Device.objects.filter(pk__in=device_ids).exclude(player__banned=True)
    return dict(devices.values_list("pk", "player_id"))


@dataclass
class Admitted:
    slug: str
    cookies: Mapping[str, str]
    identity: Identity
    checked_at: float
    end: str = ""


class SocketAuth:
    """Closes sockets whose visitor has changed, because signing out does not close them.

    Each check finds the likely cases with one query. Every signed-in socket is also identified
    again after RECHECK_SECONDS.
    """

    def __init__(self) -> None:
        self.admitted: dict[ToClient, Admitted] = {}

    async def check(self) -> None:
        known = {link: each for link, each in self.admitted.items() if each.identity.device_id}
        if not known:
            return
        devices = [each.identity.device_id or 0 for each in known.values()]
        players = await in_database(_players_on, devices)
        now = asyncio.get_running_loop().time()
        # Recheck only a few at a time, so that this check does not delay renewing the leases.
        overdue = [link for link in known if now - known[link].checked_at > RECHECK_SECONDS][:10]
        for link, each in known.items():
            was = each.identity
            by_seat_link = was.player_id != was.device_player_id  # it can be revoked at any time
            if by_seat_link or link in overdue or players.get(was.device_id) != was.player_id:
                each.checked_at = now
                if await in_database(identify, each.slug, each.cookies, each.end) != was:
                    link.close(Close.RELOAD)
