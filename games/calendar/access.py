"""Who may open a door, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control

from games.calendar import days
from games.calendar.first_visits import ask_zone, must_ask_zone
from games.calendar.models import Door
from games.calendar.notices import BY_NOTICE
from games.calendar.progress import Progress, progress_of
from games.core.http import HtmxHttpRequest, go_to
from games.players import drawn_for
from games.players.access import sign_in_first, url_then
from games.players.models import Player
from games.players.visitors import may_start_alone, must_ask_who, players_here, visitor_of

LOOK_AGAIN_SECONDS = 3


@dataclass(frozen=True)
class AtDoor:
    request: HtmxHttpRequest
    door: Door
    player: Player | None  # a newcomer becomes a guest with their first take
    progress: Progress


def door_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call `view(at, ...)` once the visitor's day has come, and it is sure who they are."""

    @wraps(view)
    def guarded(request: HtmxHttpRequest, day: date, **kwargs: Any) -> HttpResponse:
        player, page = visitor_of(request).player, reverse("calendar:door", args=[day])
        if player is None and not _is_newcomer(request):
            return sign_in_first(request, page)
        if must_ask_zone(request) and days.depends_on_zone(day):
            return ask_zone(request, day)
        # A take names the player whom its board was drawn for, so there is no need to ask.
        if request.method != "POST" and must_ask_who(request):
            return go_to(request, url_then("players:who", page))
        door = Door.objects.filter(day=day).first()
        progress = progress_of(player, door) if door else Progress()
        # Someone who has flown west may finish a door that they began.
        if day > timezone.localdate() and not progress.tries:
            response = _closed(request, day, is_early=True)
        elif door:
            response = view(AtDoor(request, door, player, progress), **kwargs)
        elif day in days.wanted():
            response = _closed(request, day, is_early=False)
        else:
            raise Http404
        patch_cache_control(response, private=True, no_store=True)
        return response

    return guarded


def _is_newcomer(request: HtmxHttpRequest) -> bool:
    has_played = (
        BY_NOTICE in request.GET or request.POST.get(drawn_for.FIELD) or players_here(request)
    )
    return not has_played and may_start_alone(request)


def _closed(request: HtmxHttpRequest, day: date, is_early: bool) -> HttpResponse:
    if request.method == "POST":
        return go_to(request, reverse("calendar:door", args=[day]))
    response = render(request, "calendar/closed.html", {"day": day, "is_early": is_early})
    if not is_early:
        response["Refresh"] = str(LOOK_AGAIN_SECONDS)
    return response
