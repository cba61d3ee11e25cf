"""Banning and unbanning a player. A banned player's name and finished games stay."""

from django.contrib.auth.models import User
from django.db import transaction

from games.people import circles
from games.people.leaving import cut_off, leave_tables
from games.players.devices import forget_on_devices
from games.players.models import Device, Player
from games.players.signals import player_going


@transaction.atomic
def ban(player: Player) -> None:
    _set_banned(player, True)
    player_going.send(Player, player=player)
    devices = list(Device.objects.filter(player=player).values_list("pk", flat=True))
    cut_off(player)
    Device.objects.filter(pk__in=devices).update(player=player)  # only so that pages can say why
    leave_tables(player)
    circles.hand_on(player)


@transaction.atomic
def unban(player: Player) -> None:
    """Allow sign-in again, by password or code. Lost seats and circles are not restored."""
    if Player.objects.filter(pk=player.pk, banned=True).exists():
        forget_on_devices(player)
    _set_banned(player, False)


def _set_banned(player: Player, banned: bool) -> None:
    player.banned = banned
    player.save(update_fields=["banned"])
    User.objects.filter(player=player).update(is_active=not banned)
