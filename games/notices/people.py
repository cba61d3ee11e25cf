"""What becomes of a player's notices when they are merged, cut off, deleted or exported."""

from collections.abc import Iterable

from games.core.downloads import ROWS
from games.notices import mentions
from games.notices.models import Carrier, Letter, Notice, Preferences, Route
from games.players.locale import locale_of
from games.players.models import Device, Player


def merge(guest: Player, into: Player) -> None:
    """Give a guest's notices, routes and deliveries to `into`, whose own settings win a clash."""
    Notice.objects.filter(player=guest).update(player=into)
    mentions.replace(guest.pk, into)
    theirs = Notice.mentions.through.objects.filter(player=guest)
    theirs.exclude(notice__mentions=into).update(player=into)
    theirs.delete()
    for route in Route.objects.filter(player=guest):
        same = Route.objects.filter(player=into, carrier=route.carrier, device=route.device)
        if twin := same.first():
            route.deliveries.update(route=twin)
            route.delete()
        else:
            Route.objects.filter(pk=route.pk).update(player=into)
    if Preferences.objects.filter(player=into).exists():
        Preferences.objects.filter(player=guest).delete()
    else:
        Preferences.objects.filter(player=guest).update(player=into)


def forget(player: Player) -> None:
    routes = Route.objects.filter(player=player)
    addresses = routes.filter(carrier=Carrier.EMAIL).values_list("address", flat=True)
    Letter.objects.filter(address__in=[player.email, *addresses]).delete()
    routes.delete()
    Notice.objects.filter(player=player).delete()
    Preferences.objects.filter(player=player).delete()
    mentions.follow_name(player)
    Notice.mentions.through.objects.filter(player=player).delete()


def remove_routes(player: Player, keep: Device | None) -> None:
    """Delete the webhook and all push routes but `keep`'s. E-mail follows the player's address."""
    routes = Route.objects.filter(player=player).exclude(carrier=Carrier.EMAIL)
    (routes.exclude(device=keep) if keep else routes).delete()


def unname(player: Player, paths: Iterable[str]) -> None:
    """Give generic titles to the older notices about these games, which do not say whom they name.

    `paths` are the URLs of the games of `player`, who is being deleted.
    """
    for notice in Notice.objects.filter(path__in=paths, marked__isnull=True).select_related(
        "player"
    ):
        with locale_of(notice.player):
            Notice.objects.filter(pk=notice.pk).update(title=notice.get_event_display(), body="")


def lazy_export(player: Player) -> dict[str, object]:
    """Push and webhook addresses are left out: whoever holds one can send to it."""
    preferences = Preferences.of(player)
    return {
        "preferences": {
            "muted": preferences.muted,
            "digest": preferences.digest,
            "digest_at": preferences.digest_at.isoformat("minutes"),
            "quiet": preferences.quiet,
            "quiet_from": preferences.quiet_from.isoformat("minutes"),
            "quiet_until": preferences.quiet_until.isoformat("minutes"),
            "tell_while_playing": preferences.tell_while_playing,
        },
        "routes": list(player.routes.order_by("pk").values("carrier", "label", "enabled")),
        "inbox": (
            {
                "event": notice.event,
                "title": notice.title,
                "body": notice.body,
                "path": notice.path,
                "at": notice.created_at.isoformat(),
                "read": notice.read_at is not None,
            }
            for notice in player.notices.order_by("pk").iterator(ROWS)
        ),
    }
