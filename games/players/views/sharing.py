"""Who is playing on this device: choosing, adding someone, and signing out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.text import drawn_alike
from games.players import devices, sign_in_cards
from games.players.access import next_url, url_then
from games.players.double_taps import once
from games.players.drawn_for import names_its_player
from games.players.forms import NameForm
from games.players.models import Device
from games.players.signals import watching_chosen
from games.players.visitors import (
    may_start_alone,
    play_as,
    players_here,
    visitor_of,
    welcome_guest,
)


@names_its_player
def who(request: HttpRequest) -> HttpResponse:
    then, players = next_url(request), players_here(request)
    if not players:
        return redirect(url_then("account_login", then))
    slug = devices.game_slug_in(then)
    if request.method == "POST":
        choices = {str(player.pk): player for player in players} | {"nobody": None}
        if (choice := request.POST.get("player", "")) in choices:
            play_as(request, choices[choice], slug)
            if choice == "nobody":
                watching_chosen.send(Device, device=visitor_of(request).device, slug=slug)
            return redirect(then)
        messages.error(request, _("That player is no longer signed in on this device."))
    context = {"players": players, "next": then, "for_game": bool(slug)}
    return render(request, "players/who.html", context)


@once
@names_its_player
def add(request: HttpRequest) -> HttpResponse:
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name = form.cleaned_data["name"]
        # Confirm a duplicate name: it may be a double tap, or someone who is signed in already.
        namesakes = [p for p in players_here(request) if drawn_alike(p.name, name)]
        if namesakes and "another" not in request.POST:
            context = {"players": namesakes, "name": name, "next": next_url(request)}
            return render(request, "players/namesake.html", context)
        welcome_guest(request, name)
        return redirect(next_url(request))
    return render(request, "players/add.html", {"form": form, "next": next_url(request)})


def sign_out(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    if request.method == "POST":
        devices.sign_out(request)
        messages.success(request, _("You are signed out."))
        response = redirect(reverse("players:who" if players_here(request) else "home"))
        response["Clear-Site-Data"] = '"cache"'  # so that Back cannot show the player's hand
        return response
    if player is None:
        return redirect("home")
    way_back = not player.is_guest or player.email or sign_in_cards.card_of(player)
    return render(request, "account/logout.html", {"way_back": way_back})
