"""Template tags that do their work once. Every template has them."""

import re
from collections.abc import Hashable
from datetime import tzinfo
from functools import lru_cache

from django import template
from django.template import Context, NodeList, Template, defaulttags
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.templatetags.i18n import do_translate
from django.templatetags.static import do_static
from django.utils import timezone, translation
from django.utils.html import conditional_escape

from games.ui.pieces import address, require_plain

register = template.Library()

ONE_LITERAL = re.compile(r"""\w+ ("[^"]*"|'[^']*')""")


class PieceNode(template.Node):
    def __init__(self, body: NodeList, given: dict[str, FilterExpression]) -> None:
        self.nodelist, self.given = body, given

    def render(self, context: Context) -> str:
        values = [each.resolve(context) for each in self.given.values()]
        return _drawn(self, translation.get_language(), timezone.get_current_timezone(), *values)


@lru_cache(maxsize=4096, typed=True)
def _drawn(node: PieceNode, language: str, zone: tzinfo, *values: Hashable) -> str:
    require_plain(values)
    body = Template("")
    body.nodelist = node.nodelist
    return body.render(Context(dict(zip(node.given, values, strict=True))))


@register.tag
def piece(parser: Parser, token: Token) -> PieceNode:
    """`{% piece name=value ... %}...{% endpiece %}` is drawn once for each language and values.

    The body sees those values and nothing else, not even the request. So it cannot go stale, and
    cannot show one viewer what belongs to another.
    """
    words = token.split_contents()[1:]
    given = token_kwargs(words, parser)
    if words:
        raise template.TemplateSyntaxError("{% piece %} takes only name=value.")
    body = parser.parse(("endpiece",))
    parser.delete_first_token()
    return PieceNode(body, given)


class RememberedURLNode(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        arguments = [str(each.resolve(context)) for each in self.args]
        return conditional_escape(address(self.view_name.resolve(context), *arguments))


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    """Django's own tag, with a memory for its usual form."""
    node = defaulttags.url(parser, token)
    if node.kwargs or node.asvar:
        return node
    return RememberedURLNode(node.view_name, node.args, {}, None)


class FixedNode(template.Node):
    """A tag that has no variable in it, and so says the same to all who share a language."""

    def __init__(self, node: template.Node) -> None:
        self.node = node
        self.said: dict[tuple[str, bool], str] = {}

    def render(self, context: Context) -> str:
        key = translation.get_language(), context.autoescape
        if key not in self.said:
            self.said[key] = self.node.render(context)
        return self.said[key]


def _fixed_if_literal(node: template.Node, token: Token) -> template.Node:
    return FixedNode(node) if ONE_LITERAL.fullmatch(token.contents) else node


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    return _fixed_if_literal(do_translate(parser, token), token)


@register.tag
def static(parser: Parser, token: Token) -> template.Node:
    return _fixed_if_literal(do_static(parser, token), token)
