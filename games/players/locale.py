"""Each player's language and time zone."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from games.players.models import Player

ZONE_COOKIE = "xmas_zone"  # set by zone.js


@contextmanager
def locale_of(player: Player) -> Iterator[None]:
    """Activate this player's language and time zone."""
    with translation.override(player.language), timezone.override(player.time_zone):
        yield


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def browser_preferences(request: HttpRequest) -> dict[str, Any]:
    """The language and time zone that this browser reports, if any, as `Player` field values."""
    preferred: dict[str, Any] = {}
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if picked in dict(settings.LANGUAGES):
        preferred.update(language=picked, language_chosen=True)
    elif request.META.get("HTTP_ACCEPT_LANGUAGE"):
        preferred["language"] = translation.get_language_from_request(request)
    zone = request.COOKIES.get(ZONE_COOKIE, "")
    # Browsers that hide their zone say UTC, which must not replace a real one.
    if zone != "UTC" and zone in time_zones():
        preferred["time_zone"] = zone
    return preferred


def follow_browser(request: HttpRequest, player: Player) -> list[str]:
    """Copy the browser's language and time zone, unless chosen. Returns the changed fields."""
    preferred = browser_preferences(request)
    changed = [
        field
        for field in ("language", "time_zone")
        if not getattr(player, f"{field}_chosen")
        and preferred.get(field) not in (None, getattr(player, field))
    ]
    for field in changed:
        setattr(player, field, preferred[field])
    return changed
