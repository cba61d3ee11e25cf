"""Requests and responses that suit both htmx and plain forms."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from games.core.text import without_trailing_punctuation


class HtmxHttpRequest(HttpRequest):
    """For type annotations: a request that has passed through `HtmxMiddleware`."""

    htmx: HtmxDetails


def go_to(request: HtmxHttpRequest, url: str) -> HttpResponse:
    """Load a whole page. A plain redirect would make htmx swap that page into a partial."""
    return HttpResponseClientRedirect(url) if request.htmx else HttpResponseRedirect(url)


def number_in(request: HttpRequest, name: str, digits: int = 15) -> int | None:
    """A whole number from the query string, or None if it is missing or malformed."""
    text = without_trailing_punctuation(request.GET.get(name, ""))  # it may end a pasted link
    return int(text) if text.isascii() and text.isdigit() and len(text) <= digits else None
