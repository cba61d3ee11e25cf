"""Identifies the visitor, activates their language and time zone, and renews the device cookie."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from games.core.addresses import tunnel_url
from games.core.http import HtmxHttpRequest
from games.players.locale import browser_preferences, follow_browser
from games.players.models import Device, Player
from games.players.signals import player_hours_changed
from games.players.visitors import (
    COOKIE,
    INVITED_COOKIE,
    INVITED_FOR,
    is_player_confirmed,
    visitor_of,
)

# A device is remembered for a year, plus a leap day, plus a day because visits are recorded daily.
NOTED_EVERY = timedelta(days=1)
REMEMBERED = timedelta(days=367)
STILL_HERE_EVERY = timedelta(minutes=1)


class VisitorMiddleware(MiddlewareMixin):
    def process_request(self, request: HtmxHttpRequest) -> None:
        visitor = visitor_of(request)
        if visitor.player:
            _note_player(request, visitor.player)
            translation.activate(visitor.player.language)
            request.LANGUAGE_CODE = visitor.player.language
            timezone.activate(visitor.player.time_zone)
        else:
            timezone.activate(browser_preferences(request).get("time_zone", settings.TIME_ZONE))

    def process_response(self, request: HtmxHttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        visitor = visitor_of(request)
        secure = settings.SESSION_COOKIE_SECURE
        if visitor.invited and settings.XMAS_INVITE_ONLY and not visitor.player:
            response.set_signed_cookie(
                INVITED_COOKIE,
                "1",
                max_age=INVITED_FOR,
                secure=secure,
                httponly=True,
                samesite="Lax",
            )
        if visitor.device is None:
            return response
        # A 204 answers an automatic POST, such as "this move was shown", so it is not activity.
        if visitor.device.shared and _is_deliberate(request) and response.status_code != 204:
            _note_activity(visitor.device)
        # Set the cookie only when needed, or a slow response could restore a pre-sign-in token.
        if _note_visit(visitor.device) or visitor.token != request.COOKIES.get(COOKIE):
            response.set_cookie(
                COOKIE, visitor.token, REMEMBERED, secure=secure, httponly=True, samesite="Lax"
            )
        # On a shared device, Back must not bring up the last player's hand.
        keep = "no-store" if visitor.device.shared else "no-cache"
        response.setdefault("Cache-Control", f"private, {keep}")
        patch_vary_headers(response, ["Cookie"])
        return response


def _is_deliberate(request: HtmxHttpRequest) -> bool:
    """Whether a person made this request, as opposed to an open page fetching by itself."""
    fetched = request.htmx or request.META.get("HTTP_SEC_FETCH_MODE", "navigate") != "navigate"
    return request.method == "POST" or not fetched


def _note_player(request: HtmxHttpRequest, player: Player) -> None:
    # A forgotten tab on a device with other settings must not keep changing them back.
    changed = follow_browser(request, player) if _is_deliberate(request) else []
    if _is_deliberate(request) and player.tunnel_url != tunnel_url(request):
        player.tunnel_url = tunnel_url(request)
        changed.append("tunnel_url")
    if timezone.now() - player.seen_at >= NOTED_EVERY:
        player.seen_at = timezone.now()
        changed.append("seen_at")
    if changed:
        Player.objects.filter(pk=player.pk).update(**{f: getattr(player, f) for f in changed})
    if "time_zone" in changed:
        player_hours_changed.send(Player, player=player)


def _note_visit(device: Device) -> bool:
    if timezone.now() - device.seen_at < NOTED_EVERY:
        return False
    return bool(Device.objects.filter(pk=device.pk).update(seen_at=timezone.now()))


def _note_activity(device: Device) -> None:
    if device.sure_at and is_player_confirmed(device):
        now = timezone.now()
        if now - device.sure_at >= STILL_HERE_EVERY:
            Device.objects.filter(pk=device.pk, sure_at=device.sure_at).update(sure_at=now)
            device.sure_at = now
