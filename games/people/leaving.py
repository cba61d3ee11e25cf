"""Signing a player out and removing them from tables. Call these inside a transaction."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.lobby import starting
from games.players import personal_links, sign_in_cards
from games.players.devices import forget_on_devices
from games.players.models import Device, Player
from games.tables import store
from games.tables.kinds import KINDS
from games.tables.models import SeatKey, Status
from games.tables.seats import hand_over

RUNNING = (Status.PLAYING, Status.SET_ASIDE)


def sign_out_everywhere(player: Player, keep: Device | None = None) -> None:
    """Sign the player out on every device but `keep`, and revoke all links to their seats."""
    personal_links.revoke(player)
    forget_on_devices(player, keep)
    SeatKey.objects.filter(seat__player=player).delete()


def end_other_admin_sessions(player: Player, keep: str | None) -> None:
    """The admin has Django's own sign-in. A new password or a ban ends that without our help."""
    if player.user_id:
        sessions = Session.objects.filter(expire_date__gt=timezone.now()).exclude(pk=keep or "")
        user = str(player.user_id)
        theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == user]
        Session.objects.filter(pk__in=theirs).delete()


def cut_off(player: Player, keep: Device | None = None) -> None:
    """Sign the player out everywhere, and revoke their sign-in card and e-mailed codes."""
    sign_out_everywhere(player, keep)
    sign_in_cards.revoke(player)
    player.mail_codes.all().delete()


def leave_tables(player: Player) -> None:
    """Remove the player from every unfinished game, which continues with a new host if need be."""
    for game in store.lock_unfinished(player):
        if game.status == Status.LOBBY:
            starting.leave(game, player)
            continue
        if game.host_id == player.pk:
            hand_over(game)
        if seat := game.seats.filter(player=player, conduct="").first():
            KINDS[game.kind].leave(game, seat)
    player.invitations.all().delete()
