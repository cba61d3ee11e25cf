"""The ways to a player."""

from django.db import transaction

from games.notices.models import Carrier, Route
from games.players.models import Device, Player

UNTROUBLED = {"failures": 0, "failed_at": None, "trouble": "", "detail": ""}
MOST_BROWSERS = 10


def of(player: Player) -> list[Route]:
    """All the player's routes, switched on or not. The e-mail one follows `player.email`."""
    found = list(Route.objects.filter(player=player).select_related("device").order_by("pk"))
    for route in found:
        route.player = player
    others = [route for route in found if route.carrier != Carrier.EMAIL]
    if not player.email:
        return others
    email = next((route for route in found if route.carrier == Carrier.EMAIL), None)
    if email is None:
        email, _ = Route.objects.get_or_create(
            player=player, carrier=Carrier.EMAIL, defaults={"address": player.email}
        )
    if email.address != player.email:
        Route.objects.filter(pk=email.pk).update(address=player.email, **UNTROUBLED)
        email.refresh_from_db()
    return [email, *others]


def usable(player: Player) -> list[Route]:
    if player.deleted or player.banned:
        return []
    return [route for route in of(player) if route.enabled and _still_theirs(route)]


def _still_theirs(route: Route) -> bool:
    """A browser that the player has signed out of shows none of their notices."""
    return route.device is None or route.device.player_id == route.player_id


@transaction.atomic
def add_browser(
    player: Player, device: Device, endpoint: str, keys: dict[str, str], label: str
) -> Route:
    browsers = Route.objects.filter(player=player, carrier=Carrier.PUSH)
    # A browser that lost its cookie comes back as a new device with the same push address.
    browsers.filter(address=endpoint).exclude(device=device).delete()
    fields = {"address": endpoint, "keys": keys, "label": label, "enabled": True, **UNTROUBLED}
    route, _ = Route.objects.update_or_create(
        player=player, carrier=Carrier.PUSH, device=device, defaults=fields
    )
    for oldest in browsers.exclude(pk=route.pk).order_by("-pk")[MOST_BROWSERS - 1 :]:
        oldest.delete()
    return route


def set_webhook(player: Player, url: str, label: str) -> Route:
    fields = {"address": url, "label": label, "enabled": True, **UNTROUBLED}
    route, _ = Route.objects.update_or_create(player=player, carrier=Carrier.CHAT, defaults=fields)
    return route
