"""Who is making a request, or holding a socket open."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from django.http import HttpRequest
from django.utils import translation

from games.limits.rates import NEW_PLAYERS
from games.players.models import Device, Player
from games.ui.addresses import client_address

COOKIE = "xmas_device"


@dataclass
class Visitor:
    device: Device | None = None
    player: Player | None = None
    token: str = ""


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def visitor_with(cookies: Mapping[str, str]) -> Visitor:
    """For sockets. Ask again now and then, since signing out does not close them."""
    token = cookies.get(COOKIE, "")
    devices = Device.objects.select_related("player")
    device = devices.filter(token_hash=_hash(token)).first() if token else None
    if device is None:
        return Visitor()
    player = device.player if device.player and not device.player.banned else None
    return Visitor(device, player, token)


def visitor_of(request: HttpRequest) -> Visitor:
    if "visitor" not in vars(request):
        vars(request)["visitor"] = visitor_with(request.COOKIES)
    visitor: Visitor = vars(request)["visitor"]
    return visitor


def new_device(player: Player | None = None) -> Visitor:
    token = secrets.token_urlsafe(32)
    return Visitor(Device.objects.create(token_hash=_hash(token), player=player), player, token)


def ensure_device(request: HttpRequest) -> Device:
    visitor = visitor_of(request)
    if visitor.device is None:
        visitor = vars(request)["visitor"] = new_device()
    assert visitor.device
    return visitor.device


def welcome_guest(request: HttpRequest, name: str) -> Player:
    """Make a guest, who is now the one playing on this device."""
    NEW_PLAYERS.spend(client_address(request))
    device = ensure_device(request)
    player = Player.objects.create(name=name, language=translation.get_language())
    device.player = visitor_of(request).player = player
    device.save()
    return player


def must_ask_who(request: HttpRequest) -> bool:
    """Whether this device is shared, and must ask who is playing before it shows a hand."""
    return False
