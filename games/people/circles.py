"""Merging, forgetting and exporting a player's circles."""

from games.players.models import Circle, Player
from games.standings.circles import tell_heir


def merge(guest: Player, into: Player) -> None:
    into.circles.add(*guest.circles.all())
    guest.circles.clear()
    guest.owned_circles.update(owner=into)


def hand_on(player: Player) -> None:
    """Give each circle that the player owns to its longest-standing other member, if any."""
    for circle in player.owned_circles.all():
        members = Circle.members.through.objects.filter(
            circle=circle, player__banned=False, player__deleted=False
        )
        if heir := members.exclude(player=player).order_by("pk").first():
            Circle.objects.filter(pk=circle.pk).update(owner=heir.player_id)
            tell_heir(circle, heir.player)


def forget(player: Player) -> None:
    hand_on(player)
    player.owned_circles.all().delete()
    player.circles.clear()


def lazy_export(player: Player) -> list[dict[str, object]]:
    return [
        {"name": circle.name, "owner": circle.owner_id == player.pk}
        for circle in player.circles.order_by("pk")
    ]
