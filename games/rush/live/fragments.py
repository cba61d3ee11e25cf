"""The fragments of HTML that frames are made of.

Rendering them for every pass would take most of the server's time, so each is cached by its
language and its values. Those values are immutable, so a cached fragment cannot go stale.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation

Fragment = tuple[str, str]  # the id of the element that it replaces, and its HTML


def render(template: str, language: str, /, **context: Hashable) -> str:
    with translation.override(language):
        return " ".join(render_to_string(f"rush/frames/{template}.html", context).split())


# Cards and counts are the same at every table. Fragments with names in them have a cache of their
# own, so that they cannot push those out.
common_fragment = lru_cache(maxsize=16384)(render)
fragment = lru_cache(maxsize=4096)(render)
