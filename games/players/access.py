"""View decorators that require a player, and safe handling of the `next` URL."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from games.core.http import HtmxHttpRequest, go_to
from games.players.visitors import players_here, visitor_of

View = Callable[..., HttpResponseBase]
LONGEST_PATH = 500


def next_url(request: HttpRequest, default: str = "home") -> str:
    """The request's `next` if it is a path on this site, or else the route named `default`."""
    return _own_path(request.POST.get("next") or request.GET.get("next", "")) or reverse(default)


def _own_path(url: str) -> str:
    is_own = url.startswith("/") and url.isprintable() and len(url) <= LONGEST_PATH
    return url if is_own and url_has_allowed_host_and_scheme(url, None) else ""


def url_then(route: str, then: str, *args: object) -> str:
    return f"{reverse(route, args=args)}?{urlencode({'next': then})}"


def return_path(request: HtmxHttpRequest) -> str:
    """The page to return to, as after signing in. It is never a partial or a POST-only URL."""
    if request.method == "GET" and not request.htmx:
        return request.get_full_path()
    page = request.htmx.current_url or request.headers.get("Referer", "")
    return _own_path(page.removeprefix(f"{request.scheme}://{request.get_host()}")) or "/"


def sign_in_first(request: HtmxHttpRequest, then: str) -> HttpResponse:
    """Redirect to "Who is playing?" if this device remembers anyone, or else to sign-in.

    A link that was mailed to a guest has `?guest`, so that they are not asked for a password.
    """
    sign_in = "players:code" if "guest" in request.GET else "account_login"
    return go_to(request, url_then("players:who" if players_here(request) else sign_in, then))


def player_required(view: View) -> View:
    """Call `view(request, player, ...)` for a guest or an account holder."""

    @wraps(view)
    def guarded(request: HtmxHttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if player := visitor_of(request).player:
            return view(request, player, *args, **kwargs)
        return sign_in_first(request, return_path(request))

    return guarded
