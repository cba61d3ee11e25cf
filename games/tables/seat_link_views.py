"""Pages for getting back into a seat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.core.addresses import share_urls
from games.players.visitors import ensure_device, visitor_of
from games.tables import seat_links
from games.tables.models import Remark
from games.tables.seats import seat_of
from games.tables.visits import Visit, table_view


@table_view
def seats(visit: Visit) -> HttpResponse:
    game = visit.game
    context = {**visit.context, "asked": seat_links.asked_for(game)}
    if visit.seat or visit.is_host:
        context["givable"] = seat_links.may_give(game, visit.member())
        if seat := visit.seat:
            context["lent"] = seat.keys.exists()
            context["given"] = game.remarks.filter(what=Remark.What.KEY_GIVEN, seat=seat)
            if visit.in_person:
                seat_links.owner_looked(seat)
        return render(visit.request, "tables/give_key.html", context)
    context["guests"] = [each for each in game.seats.all() if seat_links.is_guests(each)]
    return render(visit.request, "tables/find_seat.html", context)


@table_view
def seat_help(visit: Visit) -> HttpResponse:
    return render(visit.request, "tables/_seat_help.html#asked", visit.context)


@require_POST
@table_view
def ask(visit: Visit) -> HttpResponse:
    seat_links.ask(visit.posted_seat())
    return redirect("tables:seats", visit.game.slug)


@require_POST
@table_view
def give(visit: Visit) -> HttpResponse:
    seat = visit.posted_seat()
    token = seat_links.give(seat, visit.member())
    link = share_urls(visit.request)[0] + reverse("tables:key", args=[token])
    return render(
        visit.request, "tables/key_given.html", {**visit.context, "seat": seat, "link": link}
    )


@require_POST
@table_view
def take_back(visit: Visit) -> HttpResponse:
    if visit.seat:
        seat_links.take_back(visit.seat)
        messages.success(visit.request, _("Links to your seat no longer work."))
    return visit.back()


@never_cache
def open_key(request: HttpRequest, token: str) -> HttpResponse:
    key = seat_links.find(token)
    mine = seat_of(key.seat.game, visitor_of(request)) if key else None
    if key and mine == key.seat:
        return redirect(key.seat.game)
    usable = key is not None and seat_links.is_usable(key)
    if key and usable and not mine and request.method == "POST":
        if seat_links.use(key, ensure_device(request)):
            return redirect(key.seat.game)
        usable = False
    context = {"seat": key.seat if key and usable else None, "other_seat": mine}
    return render(request, "tables/open_key.html", context, status=200 if usable else 410)
