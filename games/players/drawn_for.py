"""Whom a form was drawn for. On a shared device, another tab may have switched player since.

`{% csrf_token %}` writes the player's id into every form, and the middleware checks it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django import template
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.defaulttags import CsrfTokenNode
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from games.core.http import HtmxHttpRequest, go_to
from games.players.access import return_path
from games.players.double_taps import earlier_answer
from games.players.models import Player
from games.players.visitors import visitor_of

FIELD = "drawn_for"
View = TypeVar("View", bound=Callable[..., HttpResponseBase])
register = template.Library()  # one of the template engine's builtins


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag, and a field that names the current player, if there is one."""
    token, request = CsrfTokenNode().render(context), getattr(context, "request", None)
    player = visitor_of(request).player if request else None
    if not (token and player):
        return token
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, FIELD, player.pk)


def names_its_player(view: View) -> View:
    """Exempt a view whose form or address says whom it acts for, such as a sign-in."""
    vars(view)["names_its_player"] = True
    return view


def is_for_another(request: HttpRequest, player: Player | None) -> bool:
    """Whether the form was drawn for another player. If so, this also adds a warning."""
    if request.POST.get(FIELD) in (None, player and str(player.pk)):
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
        match, visitor = request.resolver_match, visitor_of(request)
        posted = request.htmx and request.method == "POST" and response.status_code == 200
        if posted and match and _is_exempt(match.func) and visitor.player:
            trigger_client_event(response, "drawn-for", {"player": visitor.player.pk})
        return response


def _is_exempt(view: Callable[..., Any]) -> bool:
    return getattr(view, "names_its_player", False)
