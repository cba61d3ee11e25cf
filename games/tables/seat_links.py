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
from games.players.models import Device, Player
from games.players.visitors import new_token, token_hash
from games.tables.errors import TableError
from games.tables.models import Game, Remark, Seat, SeatKey, Status
from games.tables.store import lock
from games.tables.updates import announce

LIFETIME = timedelta(days=2)
HOST_JUST_HERE = timedelta(minutes=5)


def is_guests(seat: Seat) -> bool:
    """Whether a guest holds this seat. Only such a seat can have a link.

    An account holder signs in instead, so that nobody else can ever open their seat.
    """
    player = seat.player
    return player is not None and player.is_guest and not player.has_gone


def asked_for(game: Game) -> set[int]:
    """The ids of the seats for which a link was asked, and not yet given."""
    about_links = game.remarks.filter(what__in=[Remark.What.KEY_ASKED, Remark.What.KEY_GIVEN])
    latest = dict(about_links.values_list("seat", "what"))
    return {seat for seat, what in latest.items() if what == Remark.What.KEY_ASKED}


def may_give(game: Game, giver: Player) -> list[Seat]:
    """The seats for which `giver` may make a link.

    The host may make one for any guest. Other players may make one only for a host who asked.
    """
    guests = [seat for seat in game.seats.all() if is_guests(seat)]
    if giver.pk == game.host_id:
        return guests
    asked = asked_for(game)
    return [seat for seat in guests if seat.player_id == game.host_id and seat.pk in asked]


def _host_was_just_here(game: Game, seat: Seat) -> bool:
    """Whether the host was active in the last few minutes.

    After the start only moves and chat count, so that a forgotten tab cannot keep the host locked
    out.
    """
    since = timezone.now() - HOST_JUST_HERE
    if game.status == Status.LOBBY:
        return (game.moved_at or game.created_at) > since  # when the host last looked
    moves = game.moves.filter(created_at__gt=since).values_list("data", flat=True)
    return seat.chat.filter(created_at__gt=since).exists() or any(
        move.get("seat") == seat.number and move["do"] != "skip" and not move.get("stand_in")
        for move in moves
    )


@transaction.atomic
def ask(seat: Seat) -> None:
    game = lock(seat.game_id)
    if is_guests(seat) and seat.pk not in asked_for(game):
        game.remarks.create(what=Remark.What.KEY_ASKED, seat=seat, after_move=game.move_count)
        announce(game)


@transaction.atomic
def give(seat: Seat, giver: Player) -> str:
    """Make a link and return its token. This voids the seat's unused links and tells the table."""
    game = lock(seat.game_id)
    if seat not in may_give(game, giver):
        raise TableError(_("Only the host can give a link, and only to a guest’s seat."))
    # Anyone can ask in the host's name, even the giver, so check that the host is really away.
    if giver.pk != game.host_id and _host_was_just_here(game, seat):
        raise TableError(
            _("The host was here a moment ago. If they are locked out, try again in five minutes.")
        )
    SEAT_LINKS.spend(giver.pk)
    token = secrets.token_urlsafe(16)
    seat.keys.filter(device=None).delete()
    seat.keys.create(token_hash=token_hash(token))
    game.remarks.create(what=Remark.What.KEY_GIVEN, seat=seat, by=giver, after_move=game.move_count)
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
    return key.device_id is None and fresh and is_guests(key.seat)


def use(key: SeatKey, device: Device) -> bool:
    """Give the link's seat to `device`, if possible. Of two that try at once, only one succeeds."""
    unused = SeatKey.objects.filter(pk=key.pk, device=None)
    return is_usable(key) and bool(unused.update(device=device))


def carry_over(old: Seat, seat: Seat) -> None:
    """Let the devices that opened `old` by a link open the rematch's `seat` too, and log that."""
    keys = list(old.keys.exclude(device=None).exclude(device__seat_keys__seat=seat))
    if keys and is_guests(seat):
        for key in keys:
            seat.keys.create(device_id=key.device_id, token_hash=token_hash(new_token()))
        given = old.game.remarks.filter(what=Remark.What.KEY_GIVEN, seat=old).last()
        seat.game.remarks.create(
            what=Remark.What.KEY_GIVEN, seat=seat, by=given.by if given else None, after_move=0
        )


def take_back(seat: Seat) -> None:
    """Revoke every link to this seat.

    Devices that used one also lose the player's other seats, or a rematch would let them in again.
    """
    devices = list(seat.keys.exclude(device=None).values_list("device", flat=True))
    SeatKey.objects.filter(Q(seat=seat) | Q(seat__player=seat.player, device__in=devices)).delete()
