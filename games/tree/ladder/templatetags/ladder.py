from django import template

from games.tree.ladder.levels import LEVELS, Level
from games.tree.ladder.offers import offer_after

register = template.Library()

register.simple_tag(offer_after)


@register.simple_tag
def ladder_level(number: int) -> Level:
    return LEVELS[number]
