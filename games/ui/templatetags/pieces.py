"""Parts of a template that are drawn once. Every template has these tags."""

import secrets
from collections.abc import Hashable
from datetime import tzinfo
from functools import cached_property, lru_cache

from django import template
from django.template import Context, NodeList, Template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils import timezone, translation

from games.ui.pieces import require_plain

register = template.Library()

# A kept piece holds this where a form needs the viewer's CSRF token. No visitor can guess it.
TOKEN = secrets.token_hex(16)


class PieceNode(template.Node):
    child_nodelists = ()  # it holds no block, so `extends` need not search it on every page

    def __init__(self, body: NodeList, given: dict[str, FilterExpression]) -> None:
        self.body, self.given = body, given

    @cached_property
    def template(self) -> Template:
        alone = Template("")
        alone.nodelist = self.body
        return alone

    def render(self, context: Context) -> str:
        values = [each.resolve(context) for each in self.given.values()]
        language, zone = translation.get_language(), timezone.get_current_timezone()
        return _with_token(_drawn(self, language, zone, *values), context)


class PiecesNode(PieceNode):
    def render(self, context: Context) -> str:
        rows, *values = [each.resolve(context) for each in self.given.values()]
        language, zone = translation.get_language(), timezone.get_current_timezone()
        drawn = [_drawn(self, language, zone, row, *values) for row in rows]
        return _with_token("".join(drawn), context)


def _with_token(html: str, context: Context) -> str:
    return html.replace(TOKEN, str(context.get("csrf_token", ""))) if TOKEN in html else html


@lru_cache(maxsize=8192, typed=True)
def _drawn(node: PieceNode, language: str, zone: tzinfo, *values: Hashable) -> str:
    require_plain(values)
    given = dict(zip(node.given, values, strict=True), csrf_token=TOKEN)
    return node.template.render(Context(given))


def _parse(
    parser: Parser, tag: str, words: list[str]
) -> tuple[NodeList, dict[str, FilterExpression]]:
    given = token_kwargs(words, parser)
    if words:
        raise template.TemplateSyntaxError(f"{{% {tag} %}} takes its values as name=value.")
    body = parser.parse((f"end{tag}",))
    parser.delete_first_token()
    return body, given


@register.tag
def piece(parser: Parser, token: Token) -> PieceNode:
    """`{% piece name=value ... %}...{% endpiece %}` is drawn once for each language and values.

    The body sees those values and nothing else, not even the request. So it cannot go stale, and
    cannot show one viewer what belongs to another. It may hold `{% csrf_token %}`.
    """
    return PieceNode(*_parse(parser, "piece", token.split_contents()[1:]))


@register.tag
def pieces(parser: Parser, token: Token) -> PiecesNode:
    """`{% pieces row in rows name=value ... %}...{% endpieces %}` is a piece for each row."""
    match token.split_contents():
        case [tag, row, "in", rows, *words]:
            body, given = _parse(parser, tag, words)
            return PiecesNode(body, {row: parser.compile_filter(rows), **given})
    raise template.TemplateSyntaxError("Write {% pieces row in rows %}.")
