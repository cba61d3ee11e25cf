"""Whether a player will hear of their turn without opening the site."""

from games.notices import routes
from games.notices.carriers import smtp
from games.notices.models import Carrier, Event, Preferences, Route
from games.players.models import Player

# A route counts as broken after this many failures in a row. A retry often fixes one or two.
BROKEN_AFTER = 3


def can_be_reached(player: Player) -> bool:
    working = [route for route in routes.usable(player) if works(route)]
    if not working:
        return False
    preferences = Preferences.of(player)
    return any(preferences.wants(route.carrier, Event.TURN) for route in working)


def works(route: Route) -> bool:
    if route.carrier == Carrier.EMAIL and not smtp.is_set_up():
        return False
    return route.failures < BROKEN_AFTER
