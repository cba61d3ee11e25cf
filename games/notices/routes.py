"""The addresses, devices and webhooks at which a player can be notified."""

from django.db import transaction
from django.db.models import QuerySet

from games.notices.models import Carrier, Route, new_token
from games.players.models import Device, Player

UNTROUBLED = {"failures": 0, "failed_at": None, "trouble": "", "detail": ""}
MOST_BROWSERS = 10


def of(player: Player) -> list[Route]:
    """All the player's routes, switched on or not. The e-mail one follows `player.email`."""
    found = list(player.routes.select_related("device").order_by("pk"))
    others = [route for route in found if route.carrier != Carrier.EMAIL]
    if not player.email:
        return others
    email = next((route for route in found if route.carrier == Carrier.EMAIL), None)
    if email is None:
        email, _ = Route.objects.get_or_create(
            player=player, carrier=Carrier.EMAIL, defaults={"address": player.email}
        )
    if email.address != player.email:
        # Whoever reads the old mailbox must not be able to switch the new one off.
        clear_failures(Route.objects.filter(pk=email.pk), address=player.email, token=new_token())
        email.refresh_from_db()
    return [email, *others]


def usable(player: Player) -> list[Route]:
    if player.has_gone:
        return []
    return [route for route in of(player) if route.enabled and _still_theirs(route)]


def _still_theirs(route: Route) -> bool:
    """False for a push route to a browser that the player has signed out of."""
    device = route.device
    if device is None or device.player_id == route.player_id:
        return True
    return device.players.filter(pk=route.player_id).exists()


@transaction.atomic
def add_browser(
    player: Player, device: Device, endpoint: str, keys: dict[str, str], label: str
) -> Route:
    browsers = Route.objects.filter(player=player, carrier=Carrier.PUSH)
    # A browser that lost its cookie comes back as a new device with the same push address.
    browsers.filter(address=endpoint).exclude(device=device).delete()
    route, _ = Route.objects.get_or_create(
        player=player, carrier=Carrier.PUSH, device=device, defaults={"label": label}
    )
    readdress(device, endpoint, keys)
    route.refresh_from_db()
    for oldest in browsers.exclude(pk=route.pk).order_by("-pk")[MOST_BROWSERS - 1 :]:
        oldest.delete()
    return route


def readdress(device: Device, endpoint: str, keys: dict[str, str]) -> None:
    """Update all of a device's push routes, because its players share one push address."""
    clear_failures(Route.objects.filter(device=device), address=endpoint, keys=keys)


def clear_failures(routes: QuerySet[Route], **changes: object) -> None:
    """Apply `changes`, and clear past failures and backoff. A sending worker keeps its lease."""
    routes.update(**UNTROUBLED, **changes)
    routes.filter(lease="").update(next_try_at=None)


def switch(route: Route, on: bool) -> None:
    """Turn a route on or off. Turning off a push route or a webhook deletes it."""
    if on or route.carrier == Carrier.EMAIL:
        route.enabled = on
        route.save(update_fields=["enabled"])
    else:
        route.delete()


def switch_mail_on(player: Player, **kwargs: object) -> None:
    """Whoever confirms an address wants mail there, even if they once unsubscribed."""
    clear_failures(Route.objects.filter(pk=of(player)[0].pk), enabled=True)


def set_webhook(player: Player, url: str, label: str) -> Route:
    fields = {"address": url, "label": label, "enabled": True}
    route, _ = Route.objects.update_or_create(player=player, carrier=Carrier.CHAT, defaults=fields)
    clear_failures(Route.objects.filter(pk=route.pk))
    return route
