"""Cards, avatars, icons and QR codes. Every template has these tags."""

from functools import cache
from typing import Protocol

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.ui.names import RUSH_SPECIALS, TREE_CARDS

register = template.Library()

PICTURE = '<svg class="{}" aria-hidden="true"><use href="{}"/></svg>'
CARD = '<span class="card {}" role="img" aria-label="{}" data-card="{}">{}</span>'


class HasAvatar(Protocol):
    avatar: str


@register.simple_tag
@cache
def art(name: str, **attributes: str) -> SafeString:
    classes = f"art {attributes.get('class', '')}".strip()
    return format_html(PICTURE, classes, _picture_url("art", name))


@register.simple_tag
def avatar(who: HasAvatar) -> SafeString:
    picture = format_html(PICTURE, "art", face_url(who))
    return format_html('<span class="avatar colour-{}">{}</span>', who.avatar, picture)


@register.filter
def face_url(who: HasAvatar) -> str:
    """A bot that is a character has a `face`, from a sprite that only its pages need to fetch."""
    if face := getattr(who, "face", ""):
        return _picture_url("characters", face)
    return _picture_url("art", f"avatar-{who.avatar}")


@cache
def _picture_url(sprite: str, name: str) -> str:
    return f"{static(f'site/{sprite}.svg')}#{name}"


@register.simple_tag
def tree_card(card: str) -> SafeString:
    return format_html(CARD, f"card-{card}", TREE_CARDS[card], card, art(f"item-{card}"))


@register.simple_tag
def rush_card(card: str) -> SafeString:
    if card in RUSH_SPECIALS:
        picture = art(f"rush-{card}")
        return format_html(CARD, f"card-special card-{card}", RUSH_SPECIALS[card], card, picture)
    numeral = format_html("<b>{}</b>", card)
    return format_html(CARD, f"card-number card-n{card}", card, card, numeral)


@register.simple_tag
def card_back() -> SafeString:
    picture = art("card-back")
    return format_html('<span class="card card-back" aria-hidden="true">{}</span>', picture)


@register.simple_tag
def qr_code(url: str) -> SafeString:
    label = _("QR code for %(address)s") % {"address": url}
    # `make` might give a Micro QR code, which phones do not read.
    svg = mark_safe(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff"))
    return format_html('<span class="qr" role="img" aria-label="{}">{}</span>', label, svg)


@register.filter
def fit(name: str) -> str:
    """A class for a name in a narrow place, so that its longest word shrinks and does not break."""
    longest = max(map(len, name.split()), default=0)
    return "longest-word" if longest > 11 else "long-word" if longest > 8 else ""
