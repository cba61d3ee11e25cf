"""Reading filters from the query string. An invalid value falls back to the default."""

from collections.abc import Collection

from django.http import HttpRequest

from games.core.http import number_in


def page_number(request: HttpRequest) -> int:
    return number_in(request, "page", digits=6) or 1


def one_of(request: HttpRequest, name: str, allowed: Collection[str]) -> str:
    value = request.GET.get(name, "")
    return value if value in allowed else ""
