import codecs
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.http import reswap

from xmas.server import database_files, sizes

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
        if request.is_secure():  # as through a tunnel, where the settings do not know of https
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def refuse_without_database(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if database_files.are_lost():
            return HttpResponse(render_to_string("503.html"), status=503)
        return get_response(request)

    return middleware


def refuse_big_bodies(get_response: Handler) -> Handler:
    """Answer 413 to a body that is too big. The server has already stopped reading it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = sizes.declared_length(str(request.META.get("CONTENT_LENGTH", "")))
        if not sizes.is_too_big(request.path_info, length):
            return get_response(request)
        return reswap(render(request, "413.html", status=413), "none")

    return middleware


def refuse_odd_charsets(get_response: Handler) -> Handler:
    """Read every form and query as UTF-8, in which nothing decodes to half a surrogate pair.

    Django would use any charset that the request names, and such text cannot be stored or sent.
    Browsers name none. Some HTTP libraries name ASCII or Latin-1 by default.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            if codecs.lookup(request.encoding).name not in ("utf-8", "ascii", "iso8859-1"):
                raise BadRequest("The charset must be UTF-8.")
            request.encoding = "utf-8"
        return get_response(request)

    return middleware
