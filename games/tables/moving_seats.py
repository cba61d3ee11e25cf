"""Taking a seat from a shared device to one's own phone, by a QR code that signs its player in."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.core.addresses import is_local, share_urls
from games.core.http import go_to
from games.players import devices
from games.players.drawn_for import names_its_player
from games.players.models import Device
from games.players.visitors import visitor_of
from games.tables.models import Seat
from games.tables.shared_devices import who_holds_device
from games.tables.store import lock
from games.tables.updates import announce
from games.tables.visits import Visit, table_view

LIFETIME = timedelta(minutes=10)
SALT = "tables.moving_seats"


@table_view
def offer(visit: Visit) -> HttpResponse:
    """The page with the QR code, for an open hand. It goes back once the seat has moved."""
    request, seat, device = visit.request, visit.seat, visitor_of(visit.request).device
    if request.htmx and seat and request.GET.get("seat") == str(seat.pk):
        return HttpResponse(status=204)
    is_open = who_holds_device(request, visit.game, seat, request.POST).seat
    if not (request.method == "POST" and is_open and seat and device and visit.in_person):
        return go_to(request, visit.game.get_absolute_url())
    token = TimestampSigner(salt=SALT, sep=".").sign(f"{seat.pk}-{device.pk}")
    site = share_urls(request)[0]
    link = site + reverse("tables:take_seat", args=[token])
    context = {**visit.context, "link": link, "only_here": is_local(site)}
    return render(request, "tables/move_seat.html", context)


def _find(token: str) -> tuple[Seat, Device] | None:
    """A link works until the seat has moved, while its device plays as the seat's player."""
    try:
        seat_id, device_id = TimestampSigner(salt=SALT, sep=".").unsign(token, LIFETIME).split("-")
    except BadSignature:
        return None
    unmoved = Seat.objects.exclude(moved_from=int(device_id))
    seat = unmoved.filter(pk=int(seat_id), player__banned=False).first()
    device = seat and Device.objects.filter(pk=int(device_id), player=seat.player).first()
    return (seat, device) if seat and device else None


@names_its_player
@never_cache
def take(request: HttpRequest, token: str) -> HttpResponse:
    found = _find(token)
    if found is None or request.method != "POST":
        context = {"seat": found and found[0]}
        return render(request, "tables/take_seat.html", context, status=200 if found else 410)
    seat, device = found
    assert seat.player
    with transaction.atomic():
        game = lock(seat.game_id)
        seat.moved_from.add(device)
        other = game.seats.filter(player__devices=device).exclude(moved_from=device).first()
        device.player, device.sure_at = other.player if other else None, None
        device.save(update_fields=["player", "sure_at"])
        announce(game)
        return devices.welcome_back(request, seat.player, game.get_absolute_url())
