"""Answers that suit both htmx and plain forms."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Load a whole page. A plain redirect would make htmx swap that page into a partial."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)
