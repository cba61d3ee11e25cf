"""Reading filters from the query string. An invalid value falls back to the default."""

from collections.abc import Collection

from django.http import HttpRequest


def number(request: HttpRequest, name: str, digits: int = 15) -> int | None:
    """A whole number from the query string, or None if it is missing or malformed."""
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) <= digits else None


def page_number(request: HttpRequest) -> int:
    return number(request, "page", digits=6) or 1


def one_of(request: HttpRequest, name: str, allowed: Collection[str]) -> str:
    value = request.GET.get(name, "")
    return value if value in allowed else ""
