"""Reading filters from an address. A value that makes no sense falls back to the default."""

from collections.abc import Collection, Iterable
from html import escape

from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def number(request: HttpRequest, name: str, digits: int = 15) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) <= digits else None


def page_number(request: HttpRequest) -> int:
    return number(request, "page", digits=6) or 1


def one_of(request: HttpRequest, name: str, allowed: Collection[str]) -> str:
    value = request.GET.get(name, "")
    return value if value in allowed else ""


def options(choices: Iterable[tuple[object, object]], chosen: object) -> SafeString:
    """The inside of a `<select>`. Django's widget renders a template for each option."""
    return mark_safe(
        "".join(
            f'<option value="{escape(str(value))}"{" selected" * (value == chosen)}>'
            f"{escape(str(label))}</option>"
            for value, label in choices
        )
    )
