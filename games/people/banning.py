"""Banning and unbanning a player. A banned player's name and finished games stay."""

from django.contrib.auth.models import User
from django.db import transaction

from games.people import circles
from games.people.leaving import cut_off, leave_tables
from games.players.models import Player


@transaction.atomic
def ban(player: Player) -> None:
    _set_banned(player, True)
    cut_off(player)
    leave_tables(player)
    circles.hand_on(player)


@transaction.atomic
def unban(player: Player) -> None:
    """Allow sign-in again, by password or code. Lost seats and circles are not restored."""
    _set_banned(player, False)


def _set_banned(player: Player, banned: bool) -> None:
    player.banned = banned
    player.save(update_fields=["banned"])
    User.objects.filter(player=player).update(is_active=not banned)
