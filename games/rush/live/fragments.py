"""Frames are made of small pieces of HTML, each rendered once for each language."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation

Fragment = tuple[str, str]  # the id of the element that it replaces, and its HTML


def render(template: str, language: str, /, **context: Hashable) -> str:
    with translation.override(language):
        return " ".join(render_to_string(f"rush/frames/{template}.html", context).split())


# Cards and counts are alike at every table. Names are not, and must not crowd them out.
common_fragment = lru_cache(maxsize=16384)(render)
fragment = lru_cache(maxsize=4096)(render)
