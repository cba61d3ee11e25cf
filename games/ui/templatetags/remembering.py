"""Django's own tags, with a memory for what cannot change. Every template has them."""

import re
from html import escape
from typing import Any

from django import template
from django.template import Context, Template, defaulttags
from django.template.base import Parser, Token
from django.template.loader_tags import do_include
from django.templatetags.i18n import do_translate
from django.templatetags.static import do_static
from django.urls import NoReverseMatch
from django.utils import translation

from games.ui.pieces import address

register = template.Library()

ONE_LITERAL = re.compile(r"""\w+ ("[^"]*"|'[^']*')""")
ONE_FILE = re.compile(r'include "([\w/]+\.html)"(?: |$)')


class RememberedURLNode(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        arguments = [str(each.resolve(context)) for each in self.args]
        try:
            found = address(self.view_name.resolve(context), *arguments)
        except NoReverseMatch:
            return super().render(context)  # which forgives this in the form with `as`
        if self.asvar:
            context[self.asvar] = found
            return ""
        return escape(found)


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    if node.kwargs:
        return node
    return RememberedURLNode(node.view_name, node.args, {}, node.asvar)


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


class FoundOnce:
    """Stands for a template's name in an `include`, which takes a template just as well."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.found: Template | None = None

    def resolve(self, context: Any) -> Template:
        self.found = self.found or context.template.engine.get_template(self.name)
        return self.found


@register.tag
def include(parser: Parser, token: Token) -> template.Node:
    node: Any = do_include(parser, token)
    if named := ONE_FILE.match(token.contents):
        node.template = FoundOnce(named[1])
    return node  # type: ignore[no-any-return]
