"""Rows of lists, rendered once each.

Rendering a row costs far more than fetching it. A piece is keyed by all the values that it
shows, so it cannot go stale.
"""

from collections.abc import Hashable, Iterable
from datetime import tzinfo
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe


def render_rows(template: str, rows: Iterable[Hashable]) -> SafeString:
    """Render `template` with each of `rows` as `row`, and nothing else in its context."""
    language, zone = translation.get_language(), timezone.get_current_timezone()
    return mark_safe("".join(_piece(template, row, language, zone) for row in rows))


@lru_cache(maxsize=4096, typed=True)
def _piece(template: str, row: Hashable, language: str, zone: tzinfo) -> str:
    return " ".join(render_to_string(template, {"row": row}).split())
