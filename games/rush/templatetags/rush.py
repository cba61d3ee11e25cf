from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.rush.forms import HEAD_STARTS_MS

register = template.Library()


@register.filter
def seconds(ms: int, places: int = 3) -> str:
    return _("%(seconds)s s") % {"seconds": number_format(f"{ms / 1000:.{places}f}", places)}


@register.simple_tag
def head_starts() -> tuple[int, ...]:
    return HEAD_STARTS_MS
