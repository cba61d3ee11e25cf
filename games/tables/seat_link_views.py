"""Pages for getting back into a seat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.core.addresses import share_urls
from games.notices.models import Carrier
from games.players.drawn_for import names_its_player
from games.players.visitors import ensure_device, visitor_of
from games.tables import invitations, link_requests, seat_keys, seat_links
from games.tables.errors import TableError
from games.tables.models import Remark
from games.tables.seats import seat_of
from games.tables.visits import Visit, table_view


@table_view
def seats(visit: Visit) -> HttpResponse:
    game, request = visit.game, visit.request
    if game.run_from:  # a party has its own way back in
        return redirect(game.run_from)
    if not (visit.seat or visit.is_host):
        context = {**visit.context, "places": invitations.places(game)}
        return render(request, "tables/find_seat.html", context)
    me, asked = visit.member(), link_requests.asked_for(game)
    givable = [
        {
            "seat": seat,
            "asked": seat.pk in asked,
            "can_make": visit.in_person and not link_requests.lacks_consent(game, seat, me),
            "agreed": me.pk in link_requests.agreed(game, seat),
        }
        for seat in link_requests.may_give(game, me)
    ]
    context = {
        **visit.context,
        "givable": givable,
        "by_link": not visit.in_person,
        "gives_alone": link_requests.gives_alone(game, me.pk),
        "is_drawn": link_requests.is_drawn(game),
    }
    if seat := visit.seat:
        gets_links = me.email or me.routes.filter(carrier=Carrier.PUSH).exists()
        context["lent"] = gets_links or seat.keys.exists()
        context["given"] = game.remarks.filter(what=Remark.What.KEY_GIVEN, seat=seat)
        if visit.in_person:
            seat_links.owner_looked(seat)
    return render(request, "tables/give_key.html", context)


@table_view
def seat_help(visit: Visit) -> HttpResponse:
    return render(visit.request, "tables/_seat_help.html#asked", visit.context)


@require_POST
@table_view
def ask(visit: Visit) -> HttpResponse:
    link_requests.ask(visit.posted_seat())
    return redirect("tables:seats", visit.game.slug)


@require_POST
@table_view
def agree(visit: Visit) -> HttpResponse:
    """A browser that came in by a link may agree, unlike in `give`, since it is shown no link.

    Otherwise one player who only ever follows their e-mails could keep the host locked out.
    """
    link_requests.agree(visit.posted_seat(), visit.member())
    return redirect("tables:seats", visit.game.slug)


@require_POST
@table_view
def dismiss(visit: Visit) -> HttpResponse:
    link_requests.close(visit.posted_seat(), visit.member())
    return visit.back()


@require_POST
@table_view
def give(visit: Visit) -> HttpResponse:
    seat, giver = visit.posted_seat(), visit.member()
    if not visit.in_person:  # or one link to the host's seat would open every guest's
        raise TableError(_("A browser that came in by a link cannot give links."))
    token = seat_links.give(seat, giver)
    link = share_urls(visit.request)[0] + reverse("tables:key", args=[token])
    return render(
        visit.request, "tables/key_given.html", {**visit.context, "seat": seat, "link": link}
    )


@require_POST
@table_view
def take_back(visit: Visit) -> HttpResponse:
    if visit.seat and not visit.in_person and "sure" not in visit.request.POST:
        return render(visit.request, "tables/shut_links.html", visit.context)
    if visit.seat:
        seat_links.take_back(visit.seat)
        messages.success(visit.request, _("Links to your seat no longer work."))
    return visit.back()


@require_POST
@table_view
def forget_seat(visit: Visit) -> HttpResponse:
    """Signing out, for a browser that came in by a link."""
    if device := visitor_of(visit.request).device:
        device.seat_keys.filter(seat__player=visit.player).delete()
    response = visit.back()
    response["Clear-Site-Data"] = '"cache"'  # so that Back cannot show the player's hand
    return response


@names_its_player
@never_cache
def open_key(request: HttpRequest, token: str) -> HttpResponse:
    key, visitor = seat_links.find(token), visitor_of(request)
    mine = seat_of(key.seat.game, visitor) if key else None
    if key and mine == key.seat:
        return redirect(key.seat.game)
    if key and mine and key.device == visitor.device and mine.player != visitor.player:
        # This browser used the link, and has since opened another player's.
        if request.method != "POST":
            return render(request, "tables/open_key.html", {"seat": key.seat})
        seat_keys.switch_to(key)
        return redirect(key.seat.game)
    usable = key is not None and seat_links.is_usable(key)
    if key and usable and not mine and request.method == "POST":
        if seat_links.use(key, ensure_device(request)):
            return redirect(key.seat.game)
        usable = False
    context = {"seat": key.seat if key and usable else None, "other_seat": mine, "key": key}
    return render(request, "tables/open_key.html", context, status=200 if usable else 410)
