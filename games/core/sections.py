"""Parts that a higher layer adds to a lower layer's page, which may not include them by name."""

from collections import defaultdict

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

SECTIONS: defaultdict[str, list[str]] = defaultdict(list)


def add_section(page: str, template_name: str) -> None:
    """Show this template wherever `{% sections page %}` stands. Call it from `ready()`."""
    if template_name not in SECTIONS[page]:
        SECTIONS[page].append(template_name)


@register.simple_tag(takes_context=True)
def sections(context: template.Context, page: str) -> SafeString:
    """Each section gets the page's whole context. The result is empty if none shows anything."""
    assert context.template
    found = map(context.template.engine.get_template, SECTIONS[page])
    return mark_safe("".join(each.render(context) for each in found).strip())
