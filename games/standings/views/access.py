from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from games.players.access import View, player_required
from games.players.models import Circle, Player
from games.players.visitors import players_here


def members_only(view: View) -> View:
    """Call `view(request, player, circle, ...)` for a member.

    Someone who shares a member's device is asked to join. Someone who was removed is told so.
    Anyone else signed in gets the same 404 whether or not the circle exists.
    """

    @wraps(view)
    def guarded(request: HttpRequest, player: Player, slug: str, **kwargs: Any) -> HttpResponseBase:
        if circle := player.circles.filter(slug=slug).first():
            return view(request, player, circle, **kwargs)
        if theirs := Circle.objects.filter(slug=slug, members__in=players_here(request)).first():
            return redirect("standings:join_circle", theirs.invitation)
        context = {"removed": player.removals.filter(circle__slug=slug).exists()}
        return render(request, "standings/not_a_member.html", context, status=404)

    return player_required(guarded)


def owner_only(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, player: Player, circle: Any, **kwargs: Any) -> HttpResponse:
        if circle.owner_id != player.pk:
            raise PermissionDenied
        return view(request, player, circle, **kwargs)

    return members_only(guarded)
