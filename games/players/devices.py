"""Signing players in to a device and out of it."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from games.players.access import url_then
from games.players.codes import address_to_confirm
from games.players.locale import locale_of
from games.players.models import Device, Player
from games.players.visitors import (
    COOKIE,
    ask_who_again,
    ensure_device,
    new_token,
    play_as,
    players_here,
    token_hash,
    visitor_of,
)


def game_slug_in(url: str) -> str:
    try:
        return str(resolve(urlsplit(url).path).kwargs.get("slug", ""))[:16]
    except Resolver404:
        return ""


@transaction.atomic
def sign_in(request: HttpRequest, player: Player) -> None:
    """Sign in an authenticated player. The device gets a new token, and the old one expires."""
    visitor = visitor_of(request)
    sent = token_hash(request.COOKIES[COOKIE]) if request.COOKIES.get(COOKIE) else ""
    if visitor.device is None and sent:
        # If the response with the new token was lost, a retry finds the device by its old token.
        visitor.device = Device.objects.filter(former_hash=sent, player=player).first()
    device = ensure_device(request)
    visitor.token = new_token()
    device.former_hash, device.token_hash = sent, token_hash(visitor.token)
    device.save(update_fields=["former_hash", "token_hash"])
    play_as(request, player)


def welcome_back(request: HttpRequest, player: Player, then: str) -> HttpResponse:
    """Sign in and redirect to `then`. If a guest was playing here, first offer to merge them."""
    before = visitor_of(request).player
    sign_in(request, player)
    with locale_of(player):
        messages.success(request, _("You are signed in as %(name)s.") % {"name": player})
    if before and before.is_guest and before != player:
        return redirect(url_then("people:same_person", then, before.pk))
    return redirect(then)


def welcome_new(request: HttpRequest, player: Player, then: str) -> HttpResponse:
    """Sign in to a new account and redirect to `then`, first confirming any e-mail address."""
    sign_in(request, player)
    messages.success(request, _("Your account is ready."))
    return redirect(url_then("players:confirm_email", then) if address_to_confirm(player) else then)


@transaction.atomic
def sign_out(request: HttpRequest) -> None:
    """Sign the current player out of this device. Other players on it stay signed in."""
    visitor = visitor_of(request)
    if visitor.device is None:
        return
    if visitor.player:
        visitor.device.players.remove(visitor.player)
    play_as(request, None)
    if players_here(request):
        ask_who_again(request)
    else:
        visitor.device.delete()  # this also gives up any seats that it held through a link
        visitor.device, visitor.token = None, ""


def forget_on_devices(player: Player, keep: Device | None = None) -> None:
    """Sign the player out everywhere, except on `keep`."""
    others = Device.objects.exclude(pk=keep.pk) if keep else Device.objects.all()
    player.devices.remove(*others.filter(players=player))
    others.filter(player=player).update(player=None, sure_at=None)
