"""Learning a stranger's time zone before deciding which doors are open to them.

A link in a chat is often a browser's first visit, and only a page's script can tell its zone.
"""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from games.players.locale import ZONE_COOKIE
from games.players.visitors import visitor_of

ASKED = "zone"  # in the query: a browser with no scripts or no cookies is asked only once


def must_ask_zone(request: HttpRequest) -> bool:
    is_browser = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    is_known = visitor_of(request).player or ZONE_COOKIE in request.COOKIES
    return is_browser and not is_known and ASKED not in request.GET


def ask_zone(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """A page that shows no card, and loads this address again once its script has run."""
    query = request.GET.copy()
    query[ASKED] = ""
    again = f"{request.path}?{query.urlencode()}"
    response = render(request, "calendar/opening.html", {"day": day, "again": again})
    response["Refresh"] = f"0; url={again}"
    add_never_cache_headers(response)
    return response
