"""Whose hand a device shows, when several people play on it.

A device that holds two or more seats at a table shows the public table, until one of those
players picks it up. Their hand is then open in that one page, until the next move.

In a game that `plays_in_pairs`, a device shows the hands of the two who sat down at it together.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q
from django.http import QueryDict

from games.core.http import HtmxHttpRequest
from games.players.models import Player
from games.players.visitors import Visitor, must_ask_who, play_as, players_here, visitor_of
from games.tables import seat_keys
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat, Status
from games.tables.seats import seat_of
from games.tables.updates import announce

OPEN = "open"  # the form field in which a page says that its hand was picked up
PAIR = 2


@dataclass(frozen=True)
class Holder:
    """Who is holding the device."""

    seat: Seat | None  # whose hand may be shown; None for the public table
    here: list[Seat]  # every seat that is played on this device

    @property
    def is_passed_around(self) -> bool:
        return len(self.here) > 1

    @property
    def is_put_away(self) -> bool:
        return self.seat is None and bool(self.here)


def seats_here(game: Game, visitor: Visitor, own: Seat | None) -> list[Seat]:
    """The visitor's `own` seat, and any other that the device holds by a sign-in or a link."""
    found = {own.pk: own} if own else {}
    if device := visitor.device:
        held = Q(player__in=device.players.all()) | Q(pk__in=device.seat_keys.values("seat"))
        others = game.seats.filter(held, player__banned=False).exclude(moved_from=device)
        if KINDS[game.kind].plays_in_pairs:
            # Someone whom the device merely remembers may be playing on their own phone.
            if own is None or own.shared_device_id != device.pk:
                return list(found.values())
            others = others.filter(shared_device=device)
        found = {seat.pk: seat for seat in others} | found
    return list(found.values())


def room_here(game: Game, visitor: Visitor, own: Seat | None) -> int:
    """How many more people can sit down at a lobby from this device."""
    free = game.rules.seats[-1] - game.seats.count()
    if KINDS[game.kind].plays_in_pairs:
        return min(free, PAIR - len(seats_here(game, visitor, own)))
    return free


def pair_up(game: Game, visitor: Visitor, players: Collection[Player | None]) -> None:
    """Note that these players sat down together at the visitor's device, in place of any others.

    Someone who sits down alone pairs up with a player whose partner on this device has left.
    """
    if not KINDS[game.kind].plays_in_pairs or visitor.device is None:
        return
    here, sitting = game.seats.filter(shared_device=visitor.device), Q(player__in=players)
    if len(players) == PAIR:
        here.update(shared_device=None)
    elif here.exclude(sitting).count() != 1:
        return
    game.seats.filter(sitting).update(shared_device=visitor.device)


def who_holds_device(
    request: HtmxHttpRequest, game: Game, own: Seat | None, form: QueryDict | None = None
) -> Holder:
    """`own` is the visitor's seat, and `form` is what an open page sent."""
    here = seats_here(game, visitor_of(request), own)
    if own is None or (not game.has_ended and must_ask_who(request)):
        return Holder(None, here)
    # An address can come back from the browser's history, so it never opens a hand.
    mark = form.get(OPEN) if form and (request.method == "POST" or request.htmx) else None
    is_open = mark == open_mark(game, own) and not game.has_ended
    return Holder(own if is_open or len(here) == 1 else None, here)


def open_mark(game: Game, seat: Seat) -> str:
    return f"{seat.number}-{game.move_count}"


def pick_up_posted_seat(request: HtmxHttpRequest, game: Game) -> Seat | None:
    """Play as the seat that the form names by its number, if it is one of `seats_here`."""
    visitor = visitor_of(request)
    here = {str(seat.number): seat for seat in seats_here(game, visitor, seat_of(game, visitor))}
    if seat := here.get(request.POST.get("seat", "")):
        if seat.player in players_here(request):
            play_as(request, seat.player, game.slug)
        else:  # a link is not a sign-in, and a signed-in player's own seat would come first
            seat_keys.switch_to(seat.keys.filter(device=visitor.device).latest("pk"))
            play_as(request, None, game.slug)
        announce(game)  # so that the device's other tabs put their hand away
    return seat


def refresh_boards(player: Player, **kwargs: object) -> None:
    """Have the player's open boards ask again, so that a device that they left hides their hand."""
    for game in Game.objects.filter(seats__player=player, seats__place=None, status=Status.PLAYING):
        if not KINDS[game.kind].live:  # a live table's socket checks who is signed in by itself
            announce(game)
