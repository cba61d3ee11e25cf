"""Giving and confirming an e-mail address, and signing in with a code sent to it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.players import codes, devices
from games.players.access import next_url, player_required, url_then
from games.players.drawn_for import names_its_player
from games.players.forms import AddressForm, CodeForm
from games.players.models import Player
from games.players.signals import address_confirmed


@player_required
def give(request: HttpRequest, player: Player) -> HttpResponse:
    then = next_url(request, "players:settings")
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        codes.send_confirmation(request, player, form.cleaned_data["email"])
        return redirect(url_then("players:confirm_email", then))
    return render(request, "players/email.html", {"form": form, "next": then})


@player_required
def confirm(request: HttpRequest, player: Player) -> HttpResponse:
    then, email = next_url(request, "players:settings"), codes.address_to_confirm(player)
    if not email:
        if player.email and request.POST.get("email", player.email) == player.email:
            return redirect(then)  # the form was submitted twice
        messages.warning(request, _("That code is too old. Ask for a new one."))
        return redirect(url_then("players:email", then))
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if codes.find(request, email, form.cleaned_data["code"], player):
            with transaction.atomic():
                codes.set_address(player, email)
                address_confirmed.send(Player, player=player)
            messages.success(request, _("%(address)s is confirmed.") % {"address": email})
            return redirect(then)
        form.refuse()
    context = {"form": form, "email": email, "asked_at": codes.asked_at(player), "next": then}
    return render(request, "players/confirm_email.html", context)


@require_POST
@player_required
def remove(request: HttpRequest, player: Player) -> HttpResponse:
    codes.set_address(player, "")
    messages.success(request, _("Your e-mail address is removed."))
    return redirect("players:settings")


@names_its_player
@never_cache
def sign_in_by_code(request: HttpRequest) -> HttpResponse:
    """Three steps at one URL: give an address, type its code, and pick a player if it is shared."""
    address = AddressForm(request.POST if request.method == "POST" else None)
    if not address.is_valid():
        context = {"form": address, "next": next_url(request)}
        return render(request, "account/code_request.html", context)
    email = address.cleaned_data["email"]
    form = CodeForm(request.POST if "code" in request.POST else None)
    step: dict[str, object] = {"form": form, "email": email, "next": next_url(request)}
    if not form.is_bound:
        codes.send_sign_in(request, email)
    elif form.is_valid():
        code = codes.find(request, email, form.cleaned_data["code"], None)
        players = codes.players_at(email) if code else []
        chosen = [each for each in players if str(each.pk) == request.POST.get("player")]
        if len(chosen or players) > 1:
            return render(request, "account/code_who.html", step | {"players": players})
        if code and players and codes.use_up(code):
            return devices.welcome_back(request, (chosen or players)[0], next_url(request))
        form.refuse()
    return render(request, "account/code_confirm.html", step)
