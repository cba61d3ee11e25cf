"""Whom a form was drawn for. On a shared device, another tab may have switched player since.

`games.players.form_tags` writes the player's id into every form and into htmx's headers, and the
middleware checks it. A program that sends neither is not checked.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from games.core.http import HtmxHttpRequest, go_to
from games.core.text import drawn_alike
from games.players.access import return_path
from games.players.double_taps import earlier_answer
from games.players.models import Player
from games.players.visitors import visitor_of

FIELD = "drawn_for"
HEADER = "X-Drawn-For"
NOBODY = ""
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def names_its_player(view: View) -> View:
    """Exempt a view whose form or address says whom it acts for, such as a sign-in."""
    vars(view)["names_its_player"] = True
    return view


def id_of(player: Player | None) -> str:
    return str(player.pk) if player else NOBODY


def _sent_id(request: HttpRequest) -> str | None:
    # Scripts copy htmx's headers for work in the background, where a warning would only confuse.
    header = request.headers.get(HEADER) if getattr(request, "htmx", False) else None
    return request.POST.get(FIELD, header)


def _was_the_newcomer(request: HttpRequest, player: Player) -> bool:
    """Whether a page drawn for nobody is this player's own, as when a new guest taps Back."""
    device, typed = visitor_of(request).device, request.POST.get("name", "").strip()
    return not (device and device.shared) and (not typed or drawn_alike(typed, player.name))


def is_for_another(request: HttpRequest, player: Player | None) -> bool:
    """Whether the form was drawn for another player. If so, this also adds a warning."""
    sent = _sent_id(request)
    if sent in (None, id_of(player)):
        return False
    if sent == NOBODY and player and _was_the_newcomer(request, player):
        return False
    messages.warning(request, _("That page was another player’s, so nothing was changed."))
    return True


class DrawnForMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HtmxHttpRequest, view: Callable[..., Any], *args: object
    ) -> HttpResponse | None:
        visitor = visitor_of(request)
        # Someone who is merely signed out is left to the view, which knows their way back in.
        in_use = visitor.player or (visitor.device and visitor.device.shared)
        if request.method != "POST" or not in_use or _is_exempt(view) or earlier_answer(request):
            return None
        is_refused = is_for_another(request, visitor.player)
        return go_to(request, return_path(request)) if is_refused else None

    def process_response(self, request: HtmxHttpRequest, response: HttpResponse) -> HttpResponse:
        """If htmx may have switched player, site.js updates the forms that it does not redraw."""
        posted = request.htmx and request.method == "POST" and response.status_code == 200
        if posted and request.resolver_match and "HX-Redirect" not in response:
            now = id_of(visitor_of(request).player)
            if _sent_id(request) != now:
                trigger_client_event(response, "drawn-for", {"player": now})
        return response


def _is_exempt(view: Callable[..., Any]) -> bool:
    return getattr(view, "names_its_player", False)
