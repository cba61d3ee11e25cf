from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.notices import letters, routes
from games.notices.models import Carrier, Route
from games.players.drawn_for import names_its_player


@names_its_player
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail client posts here with no cookies, and follows no redirect."""
    route = Route.objects.filter(token=token, carrier=Carrier.EMAIL).first()
    if route and request.method == "POST":
        routes.switch(route, on="undo" in request.POST)
    context = {"route": route, "undone": "undo" in request.POST}
    return render(request, "notices/unsubscribe.html", context, status=200 if route else 404)


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    try:
        context = letters.status_by_ticket(request.GET.get("ticket", ""))
    except signing.BadSignature:
        raise Http404 from None
    return render(request, "notices/_letter.html", context)
