"""Template builtins that say whom a page was drawn for. See `games.players.drawn_for`."""

from django import template
from django.utils.html import format_html

from games.players.drawn_for import FIELD, NOBODY, id_of
from games.players.visitors import visitor_of

register = template.Library()


@register.simple_tag(takes_context=True)
def drawn_for(context: template.Context) -> str:
    request = getattr(context, "request", None)
    return id_of(visitor_of(request).player) if request else NOBODY


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Replaces Django's tag, to add a field that names the current player."""
    if not (token := context.get("csrf_token")):
        return ""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        token,
        FIELD,
        drawn_for(context),
    )
