from hashlib import sha256

from django import template
from django.http import HttpRequest

from games.notices import inbox, letters, reach, routes
from games.notices.carriers import push, smtp
from games.notices.models import Event, Preferences
from games.players.models import Player
from games.players.visitors import visitor_of

register = template.Library()

PICTURES = {
    Event.INVITED: "item-gift",
    Event.JOINED: "item-stocking",
    Event.STARTED: "item-tree",
    Event.TURN: "item-bell",
    Event.REMINDER: "item-bell",
    Event.STAND_IN: "elf",
    Event.LAST_ROUND: "item-candy",
    Event.OVER: "star",
    Event.REMATCH: "item-reindeer",
    Event.LEAGUE: "icon-trophy",
    Event.DOOR: "item-snowman",
}

register.simple_tag(inbox.latest_unread_for_page, name="latest_unread_for_page")
register.simple_tag(smtp.is_set_up, name="sends_mail")
register.simple_tag(push.public_key, name="push_key")
register.inclusion_tag("notices/_letter.html", name="mail_status")(letters.status_of)


@register.filter
def picture(event: str) -> str:
    return PICTURES.get(Event(event), "item-bell")


@register.simple_tag
def must_ask_how(request: HttpRequest, player: Player | None) -> bool:
    # Someone who only has a link to a seat may not choose where that player's mail goes.
    if not player or player != visitor_of(request).player or Preferences.of(player).asked:
        return False
    return not any(not route.enabled or reach.works(route) for route in routes.of(player))


@register.simple_tag
def push_here(request: HttpRequest) -> str:
    """A digest of the push address that the site has for this player on this device."""
    visitor = visitor_of(request)
    if visitor.player is None or visitor.device is None:
        return ""
    here = (route for route in routes.of(visitor.player) if route.device_id == visitor.device.pk)
    return sha256(route.address.encode()).hexdigest() if (route := next(here, None)) else ""
