"""The service worker, its offline page, and push subscriptions."""

import json
import re
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.notices import outbox, routes
from games.notices.forms import SubscriptionForm
from games.notices.models import Route
from games.players.access import next_url, player_required
from games.players.models import Player
from games.players.visitors import ensure_device, visitor_of

# Order matters, because a browser's User-Agent may also name those later in this list.
BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "Firefox": "Firefox", "Chrome": "Chrome"}
SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    # Render without the request, so that the browser's cached copy holds no personal data.
    return HttpResponse(render_to_string("site/offline.html"))


@require_safe
@cache_control(no_cache=True, private=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    page = render_to_string("site/offline.html")
    linked = re.findall(r'(?:href|src)="(/[^"#]+\.\w+)[#"]', page)
    site = {
        # A browser installs a worker anew only when its text changes.
        "cache": f"offline-{sha256(page.encode()).hexdigest()[:12]}",
        "offline": reverse("notices:offline"),
        "assets": sorted({*linked, static("site/fonts/fraunces-700.woff2")}),
        "icon": static("site/icon-192.png"),
        "renew": reverse("notices:renew"),
    }
    script = render_to_string("notices/sw.js", {"site": json.dumps(site)})
    return HttpResponse(script, "text/javascript; charset=utf-8")


def _label(user_agent: str) -> str:
    found = (
        next((name for mark, name in names.items() if mark in user_agent), "")
        for names in (SYSTEMS, {**BROWSERS, "Safari": "Safari"})
    )
    return " · ".join(filter(None, found))


@require_POST
@player_required
def subscribe(request: HttpRequest, player: Player) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    if form.is_valid():
        label = _label(request.headers.get("User-Agent", ""))
        endpoint = form.cleaned_data["endpoint"]
        routes.add_browser(player, ensure_device(request), endpoint, form.keys, label)
        outbox.reschedule(player)
        messages.success(request, _("This device will tell you when it is your turn."))
    else:
        messages.error(request, str(form.non_field_errors()[0]))
    return redirect(next_url(request, "notices:preferences"))


@csrf_exempt
@require_POST
def renew(request: HttpRequest) -> HttpResponse:
    """Store a browser's new push address. The old one is secret, so it serves as the CSRF token."""
    form, device = SubscriptionForm(request.POST), visitor_of(request).device
    known = Route.objects.filter(device=device).values_list("address", flat=True)
    if not (device and form.is_valid() and request.POST.get("old") in list(known)):
        return HttpResponseBadRequest()
    routes.readdress(device, form.cleaned_data["endpoint"], form.keys)
    return HttpResponse(status=204)
