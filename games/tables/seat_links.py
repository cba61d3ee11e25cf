"""One-use links that let a guest open their seat in a browser where they are not signed in."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.limits.rates import SEAT_LINKS
from games.notices import outbox
from games.notices.models import Event
from games.players import personal_links
from games.players.models import Device, Player
from games.players.visitors import token_hash
from games.tables import link_requests, seat_keys
from games.tables.errors import TableError
from games.tables.models import Game, Remark, Seat, SeatKey
from games.tables.seat_keys import is_held_by_guest
from games.tables.signals import seat_link_used
from games.tables.store import lock
from games.tables.updates import announce

LIFETIME = timedelta(days=2)


@transaction.atomic
def give(seat: Seat, giver: Player) -> str:
    """Make a link and return its token. This voids the seat's unused links and tells the table."""
    game = lock(seat.game_id)
    link_requests.check_may_give(game, seat, giver)
    if link_requests.lacks_consent(game, seat, giver):
        raise TableError(_("Another player must agree to this link."))
    SEAT_LINKS.spend(giver.pk)
    token = secrets.token_urlsafe(16)
    seat.keys.filter(device=None).delete()
    seat.keys.create(token_hash=token_hash(token))
    game.remarks.create(what=Remark.What.KEY_GIVEN, seat=seat, by=giver, after_move=game.move_count)
    outbox.withdraw(link_requests.notice_key(seat))
    _tell_owner(game, seat)
    announce(game)
    return token


def _notice_key(seat: Seat) -> str:
    return f"seat-link:{seat.pk}"


def _tell_owner(game: Game, seat: Seat) -> None:
    """Notify the seat's player of a new link, because whoever made it could use it themselves."""

    def words() -> outbox.Words:
        title = _("A link to your seat at %(game)s was given") % {"game": game.get_kind_display()}
        body = _("Whoever opens it can see and play your hand. If you did not ask for it, shut it.")
        return outbox.Words(title, body)

    key, path = _notice_key(seat), reverse("tables:seats", args=[game.slug])
    if seat.player:
        outbox.withdraw(key)
        outbox.notify(seat.player, Event.REMINDER, key, path, words)


def owner_looked(seat: Seat) -> None:
    """Mark the notice of a new link as read.

    Never call this for a device that came in by a link, or it could hide that notice from the
    player.
    """
    if seat.player:
        outbox.mark_seen(seat.player, _notice_key(seat))


def find(token: str) -> SeatKey | None:
    keys = SeatKey.objects.select_related("seat__game", "seat__player")
    return keys.filter(token_hash=token_hash(token)).first()


def is_usable(key: SeatKey) -> bool:
    fresh = timezone.now() - key.created_at < LIFETIME
    return key.device_id is None and fresh and is_held_by_guest(key.seat)


@transaction.atomic
def use(key: SeatKey, device: Device) -> bool:
    """Give the link's seat to `device`, if possible. Of two that try at once, only one succeeds."""
    # Lock the game before its keys, as `give` does. A lobby may have been deleted meanwhile.
    game = Game.objects.select_for_update().filter(pk=key.seat.game_id).first()
    unused = SeatKey.objects.filter(pk=key.pk, device=None)
    if not (game and is_usable(key) and unused.update(device=device, opened_at=timezone.now())):
        return False
    seat_link_used.send(Seat, seat=key.seat)
    return True


def carry_over(old: Seat, seat: Seat) -> None:
    """Let the devices that opened `old` by a link open the rematch's `seat` too.

    A link that another player gave is shown in the rematch's log again.
    """
    there = set(seat.keys.values_list("device", "personal"))
    keys = [key for key in seat_keys.for_rematch(old) if (key.device_id, key.personal) not in there]
    for key in keys:
        seat_keys.add(seat, key.device_id, key.personal)
    if not all(key.personal for key in keys):
        given = old.game.remarks.filter(what=Remark.What.KEY_GIVEN, seat=old).last()
        seat.game.remarks.create(
            what=Remark.What.KEY_GIVEN, seat=seat, by=given.by if given else None, after_move=0
        )


@transaction.atomic
def take_back(seat: Seat) -> None:
    """Revoke every link to this seat, and with that all of its player's personal links.

    Devices that used one also lose the player's other seats, or a rematch would let them in again.
    """
    devices = list(seat.keys.exclude(device=None).values_list("device", flat=True))
    if seat.player:
        personal_links.revoke(seat.player)
    SeatKey.objects.filter(Q(seat=seat) | Q(seat__player=seat.player, device__in=devices)).delete()
