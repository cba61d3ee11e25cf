"""What the includes in templates/tables need, so that any page can use them."""

from typing import Any

from django import template
from django.template import RequestContext

from games.core.addresses import is_local, share_urls
from games.players.visitors import visitor_of
from games.tables import chat, invitations, link_requests
from games.tables.kinds import KINDS, GameKind
from games.tables.models import Game, Seat
from games.tables.seats import is_host, seat_of
from games.tables.shared_devices import seats_here

register = template.Library()


@register.filter
def game_kind(name: str) -> GameKind:
    return KINDS[name]


@register.simple_tag
def recent_chat(game: Game) -> dict[str, object]:
    return chat.recent(game)


@register.simple_tag(takes_context=True)
def invitation_links(context: RequestContext, game: Game) -> dict[str, Any]:
    sites = share_urls(context.request)
    return {
        "all": [
            {"host": site.partition("://")[2], "url": site + game.get_absolute_url()}
            for site in sites
        ],
        "only_here": is_local(sites[0]),
        "on_lan": sites[0].startswith("http://") and not is_local(sites[0]),
    }


@register.simple_tag(takes_context=True)
def hosting(context: RequestContext, game: Game, seat: Seat | None) -> bool:
    return is_host(game, visitor_of(context.request), seat or None)


@register.simple_tag(takes_context=True)
def locked_out(context: RequestContext, game: Game, seat: Seat | None) -> list[Seat]:
    """The seats whose players have asked for a link that this visitor may give."""
    giver = seat.player if seat else visitor_of(context.request).player
    if giver is None or not (seat or giver.pk == game.host_id):
        return []
    if not (asked := link_requests.asked_for(game)):
        return []
    return [each for each in link_requests.may_give(game, giver) if each.pk in asked]


@register.simple_tag(takes_context=True)
def writers_here(context: RequestContext, game: Game, seat: Seat) -> list[Seat]:
    """The players who share this device, if there are several."""
    visitor = visitor_of(context.request)
    here = seats_here(game, visitor, seat) if visitor.device and visitor.device.shared else []
    return here if len(here) > 1 else []


@register.simple_tag
def rematch_of(game: Game) -> Game | None:
    return Game.objects.filter(rematch_of=game).first()


@register.simple_tag(takes_context=True)
def seat_at(context: RequestContext, game: Game | None) -> Seat | None:
    return seat_of(game, visitor_of(context.request)) if game else None


@register.simple_tag(takes_context=True)
def is_awaited(context: RequestContext, game: Game) -> bool:
    player = visitor_of(context.request).player
    return player is not None and game.invitations.filter(player=player).exists()


register.filter(invitations.takes_latecomers)
