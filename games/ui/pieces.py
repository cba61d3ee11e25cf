"""HTML and addresses that are made once each.

Rendering a row costs far more than fetching it. A piece is keyed by all the values that it
shows, so it cannot go stale. `{% piece %}` does the same for a part of a template.
"""

from collections.abc import Hashable, Iterable
from datetime import tzinfo
from functools import lru_cache

from django.db.models import Model
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe


def render_rows(template: str, rows: Iterable[Hashable]) -> SafeString:
    """Render `template` with each of `rows` as `row`, and nothing else in its context."""
    language, zone = translation.get_language(), timezone.get_current_timezone()
    return mark_safe("".join([_piece(template, row, language, zone) for row in rows]))


@lru_cache(maxsize=8192, typed=True)
def _piece(template: str, row: Hashable, language: str, zone: tzinfo) -> str:
    require_plain(row)
    return " ".join(render_to_string(template, {"row": row}).split())


def require_plain(value: object) -> None:
    """A model is equal to its later self, so a piece that was keyed by one would go stale."""
    if isinstance(value, Model):
        raise TypeError(f"A piece needs the fields of this {type(value).__name__}, not the object.")
    for part in value if isinstance(value, tuple) else ():
        require_plain(part)


@lru_cache(maxsize=4096)
def address(route: str, *arguments: str) -> str:
    """`reverse`. No address depends on the language or the request."""
    return reverse(route, args=arguments)
