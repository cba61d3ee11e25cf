"""Deleting an account without harming anyone else's history."""

from django.db import transaction
from django.db.models import Q

from games.notices.people import unname
from games.people.features import features
from games.people.leaving import cut_off, leave_tables
from games.players.models import MailCode, Player
from games.players.signals import player_going
from games.tables.models import Game
from games.tables.store import lock_unfinished

PERSONAL = ("name", "email", "language", "time_zone", "theme", "tunnel_url")


@transaction.atomic
def delete(player: Player) -> None:
    """Erase a player's personal data.

    The Player row stays, without a name, because seats refer to it. A staff User is kept too, so
    that an operator can still use the admin.
    """
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    player_going.send(Player, player=player)
    for former in player.former_selves.all():
        delete(former)
    cut_off(player)
    lock_unfinished(player)  # so that no move writes their name into a notice after this
    games = Game.objects.filter(Q(pk__in=player.seats.values("game")) | Q(host=player))
    unname(player, [game.get_absolute_url() for game in games.only("slug")])
    # Clear the name first, so that the notices about their leaving do not include it.
    Player.objects.filter(pk=player.pk).update(
        deleted=True, name="", had_account=player.had_account or not player.is_guest
    )
    leave_tables(player)
    for feature in features().values():
        feature.forget(player)
    MailCode.objects.filter(email=player.email, player=None).delete()
    blank = {name: getattr(Player(), name) for name in PERSONAL}
    Player.objects.filter(pk=player.pk).update(
        user=None, merged_into=None, on_leaderboards=False, **blank
    )
    if player.user and not player.user.is_staff:
        player.user.delete()
