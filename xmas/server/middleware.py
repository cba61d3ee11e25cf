from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap

from xmas.server import sizes

Handler = Callable[[HttpRequest], HttpResponse]

# Before version 15.4, Safari does not count a site's own sockets as 'self'.
POLICY = (
    "default-src 'self'; connect-src 'self' {sockets}; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def strict_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.get_host()
        sockets = f"{'wss' if request.is_secure() else 'ws'}://{host}"
        if host.startswith("["):
            sockets = ""  # a policy cannot name an IPv6 address
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY.format(sockets=sockets))
        # Pages show private cards, so neither a proxy nor a shared tablet's Back button may keep
        # them.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def refuse_big_bodies(get_response: Handler) -> Handler:
    """Answer 413 to a body that is too big. The server has already stopped reading it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = sizes.declared_length(str(request.META.get("CONTENT_LENGTH", "")))
        if not sizes.is_too_big(request.path_info, length):
            return get_response(request)
        return reswap(render(request, "413.html", status=413), "none")

    return middleware
