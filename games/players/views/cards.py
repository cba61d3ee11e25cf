"""Making, printing, revoking and using a sign-in card."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.core.addresses import is_local, share_urls
from games.players import devices, sign_in_cards
from games.players.access import next_url, player_required
from games.players.drawn_for import names_its_player
from games.players.models import Player


@never_cache
@player_required
def card(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        if "revoke" in request.POST:
            sign_in_cards.revoke(player)
            messages.success(request, _("Your card no longer works."))
        else:
            sign_in_cards.issue(player)
        return redirect("players:card")
    context: dict[str, object] = {}
    if mine := sign_in_cards.card_of(player):
        site = share_urls(request)[0]
        link = site + reverse("players:use_card", args=[sign_in_cards.token_of(mine)])
        context = {"card": mine, "link": link, "only_here": is_local(site)}
    return render(request, "players/card.html", context)


@names_its_player
@never_cache
def use_card(request: HttpRequest, token: str) -> HttpResponse:
    holder = sign_in_cards.holder_of(token)
    if holder and request.method == "POST":
        return devices.welcome_back(request, holder, next_url(request))
    status = 200 if holder else 404
    return render(request, "players/use_card.html", {"holder": holder}, status=status)
