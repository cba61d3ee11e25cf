"""Taking a player away from devices and tables. All of this happens in a transaction."""

from games.lobby import seating
from games.players import sign_in_cards
from games.players.devices import forget_on_devices
from games.players.models import Device, Player
from games.tables import store
from games.tables.kinds import KINDS
from games.tables.models import SeatKey, Status
from games.tables.seats import hand_over

RUNNING = (Status.PLAYING, Status.SET_ASIDE)


def sign_out_everywhere(player: Player, keep: Device | None = None) -> None:
    """Also from devices that hold one of their seats by a link."""
    forget_on_devices(player, keep)
    SeatKey.objects.filter(seat__player=player).delete()


def cut_off(player: Player, keep: Device | None = None) -> None:
    """Nothing that was handed out before signs this player in again."""
    sign_out_everywhere(player, keep)
    sign_in_cards.revoke(player)
    player.mail_codes.all().delete()


def leave_tables(player: Player) -> None:
    """Every game goes on without them, under another host if need be."""
    for game in store.lock_unfinished(player):
        if game.status == Status.LOBBY:
            seating.leave(game, player)
            continue
        if game.host_id == player.pk:
            hand_over(game)
        if seat := game.seats.filter(player=player, conduct="").first():
            KINDS[game.kind].leave(game, seat)
    player.invitations.all().delete()
