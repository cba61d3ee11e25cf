from functools import cache

from django import template
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.calendar import circles, overview
from games.calendar.circles import Champions, CircleCalendar
from games.calendar.overview import Tile
from games.calendar.sharing import title_of
from games.players.models import Circle, Player
from games.rules.tree.door import MOST_STARS
from games.ui.templatetags.art import art

register = template.Library()
register.filter("door_title", title_of)


@register.simple_tag
def stars(count: int) -> SafeString:
    label = ngettext("%(count)d star", "%(count)d stars", count) % {"count": count}
    return _stars(count, label)


@cache
def _stars(count: int, label: str) -> SafeString:
    classes = [{"class": "" if place < count else "unearned"} for place in range(MOST_STARS)]
    pictures = format_html_join("", "{}", ([art("star", **each)] for each in classes))
    return format_html('<span class="stars" role="img" aria-label="{}">{}</span>', label, pictures)


@register.simple_tag
def todays_tile(player: Player | None) -> Tile:
    today = timezone.localdate()
    return overview.tiles(player, [today], today)[0]


@register.simple_tag
def circle_calendar(circle: Circle) -> CircleCalendar:
    return circles.calendar_of(circle, timezone.localdate())


@register.simple_tag
def calendar_champions(circle: Circle, season: int) -> Champions | None:
    return circles.champions_of(circle.crownings.filter(year=season).first())


@register.filter
def short_by(best: int, vp: int) -> int:
    return best - vp
