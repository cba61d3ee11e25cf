"""Guards for views."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.players.visitors import visitor_of
from games.ui.http import go_to

View = Callable[..., HttpResponse]


def sign_in_first(request: HttpRequest, then: str) -> HttpResponse:
    return go_to(request, f"{reverse('account_login')}?{urlencode({'next': then})}")


def player_required(view: View) -> View:
    """Call `view(request, player, ...)` for a guest or an account holder."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if player := visitor_of(request).player:
            return view(request, player, *args, **kwargs)
        return sign_in_first(request, request.get_full_path() if request.method == "GET" else "/")

    return guarded
