"""Who is making a request, or holding a socket open."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib.auth import logout
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from games.core.addresses import client_address
from games.core.http import HtmxHttpRequest
from games.limits.rates import NEW_PLAYERS, Limit
from games.players.locale import browser_preferences
from games.players.models import AVATARS, Device, Player
from games.players.signals import player_left_device

COOKIE = "xmas_device"
INVITED_COOKIE = "xmas_invited"
INVITED_FOR = timedelta(days=1)
IDLE = timedelta(minutes=10)  # after this long, someone else may be using a shared device


@dataclass
class Visitor:
    device: Device | None = None
    player: Player | None = None
    token: str = ""
    invited: bool = False  # this request is for a game's or a circle's invitation link

    @property
    def is_banned(self) -> bool:
        """Whether the last to play on this device was then banned. `player` is None if so."""
        return bool(self.device and self.device.player and self.device.player.banned)


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def visitor_with(cookies: Mapping[str, str]) -> Visitor:
    """The visitor with these cookies. Sockets must check again: signing out does not close them."""
    return visitor_with_token(cookies.get(COOKIE, ""))


def visitor_with_token(token: str) -> Visitor:
    if not token:
        return Visitor()
    device = Device.objects.select_related("player").filter(token_hash=token_hash(token)).first()
    if device is None:
        return Visitor()
    player = device.player
    return Visitor(device, None if player and (player.banned or player.deleted) else player, token)


def visitor_of(request: HttpRequest) -> Visitor:
    if "visitor" not in vars(request):
        vars(request)["visitor"] = visitor_with(request.COOKIES)
    visitor: Visitor = vars(request)["visitor"]
    return visitor


def new_device(player: Player | None = None) -> Visitor:
    token = new_token()
    device = Device.objects.create(token_hash=token_hash(token), player=player)
    if player:
        device.players.add(player)
    return Visitor(device, player, token)


def ensure_device(request: HttpRequest) -> Device:
    visitor = visitor_of(request)
    if visitor.device is None:
        fresh = new_device()
        visitor.device, visitor.token = fresh.device, fresh.token
    assert visitor.device
    return visitor.device


def players_here(request: HttpRequest) -> list[Player]:
    """Everyone whom this device remembers, in an order that does not change."""
    device = visitor_of(request).device
    return list(device.players.filter(banned=False, deleted=False).order_by("pk")) if device else []


def play_as(request: HttpRequest, player: Player | None, game_slug: str = "") -> None:
    """Make `player` the device's current player and remember them. None means a spectator."""
    device = ensure_device(request)
    if player:
        device.players.add(player)
    if request.user.is_authenticated and request.user.pk != (player and player.user_id):
        logout(request)  # the next person must not inherit an admin session
    if (before := visitor_of(request).player) and before != player:
        transaction.on_commit(lambda: player_left_device.send(Player, player=before))
    device.player = visitor_of(request).player = player
    device.shared = any(other != player for other in players_here(request))
    device.sure_at, device.sure_for = timezone.now(), game_slug
    device.save(update_fields=["player", "shared", "sure_at", "sure_for"])


def new_player(request: HttpRequest, name: str, taken: Iterable[str] = ()) -> Player:
    """Create a player with the browser's language and zone.

    Their avatar is the least used on the device, and then among those that are `taken`.
    """
    here, elsewhere = Counter(other.avatar for other in players_here(request)), Counter(taken)
    shuffled = secrets.SystemRandom().sample(list(AVATARS), len(AVATARS))
    avatar = min(shuffled, key=lambda each: (here[each], elsewhere[each]))
    return Player.objects.create(
        name=name or str(AVATARS[avatar]),
        named=bool(name),
        avatar=avatar,
        **browser_preferences(request),
    )


@transaction.atomic
def welcome_guest(
    request: HttpRequest, name: str = "", limit: Limit = NEW_PLAYERS, taken: Iterable[str] = ()
) -> Player:
    """Create a guest, and make them this device's current player.

    Check `may_start_alone` first, unless the visitor came by an invitation link.
    """
    limit.spend(client_address(request))
    player = new_player(request, name, taken)
    play_as(request, player)
    return player


def came_by_invitation(request: HttpRequest) -> None:
    """Note that the visitor has a game's or a circle's link, which lets them sign up for a day."""
    visitor_of(request).invited = True


def may_start_alone(request: HttpRequest) -> bool:
    """Whether this visitor may become a guest or sign up on a page that is not an invitation."""
    visitor = visitor_of(request)
    if not settings.XMAS_INVITE_ONLY or visitor.player or visitor.invited:
        return True
    invited = request.get_signed_cookie(INVITED_COOKIE, default=None, max_age=INVITED_FOR)
    return bool(invited or players_here(request))


def is_player_confirmed(device: Device) -> bool:
    return device.sure_at is not None and timezone.now() - device.sure_at < IDLE


def must_ask_who(request: HtmxHttpRequest) -> bool:
    """Whether this device is shared, and must ask who is playing before it shows a hand.

    An answer holds for one game, the URL's `slug`, until the device idles or `ask_who_again`.
    """
    visitor = visitor_of(request)
    device = visitor.device
    if device is None or not device.shared:
        return False
    slug = request.resolver_match.kwargs.get("slug", "") if request.resolver_match else ""
    if is_player_confirmed(device) and device.sure_for in ("", slug):
        # After a sign-in, the first game that the player opens does not ask who they are.
        if device.sure_for != slug and not request.htmx:
            device.sure_for = slug[:16]
            device.save(update_fields=["sure_for"])
        return False
    return any(other != visitor.player for other in players_here(request))


def ask_who_again(request: HttpRequest, next_player: Player | None = None) -> bool:
    """Make a shared device ask who is playing before it shows a hand. Returns whether it will.

    If `next_player` is given, this happens only if they are another player on this device.
    """
    visitor = visitor_of(request)
    device = visitor.device
    if device is None or not device.shared:
        return False
    others = [other for other in players_here(request) if other != visitor.player]
    if not others or (next_player and next_player not in others):
        return False
    device.sure_at = None
    device.save(update_fields=["sure_at"])
    return True
