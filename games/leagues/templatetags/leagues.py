from datetime import datetime, timedelta

from django import template
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.timesince import timeuntil

from games.leagues import honours
from games.leagues.models import Entry, League
from games.players.models import Circle, Player
from games.players.visitors import players_here
from games.tables.models import Game, Seat
from games.tree.paces import must_finish

register = template.Library()
register.simple_tag(honours.champions_of, name="league_champions")

STILL_NEWS = timedelta(days=7)  # how long the home page shows a league that has ended


def _of_circles(player: Player) -> QuerySet[League]:
    """The leagues of the player's circles, newest first. `entered` says whether they are in it."""
    entry = Entry.objects.filter(league=OuterRef("pk"), player=player, left_at=None)
    leagues = League.objects.filter(circle__members=player).select_related("circle")
    return leagues.annotate(entered=Exists(entry)).order_by("-pk")


@register.simple_tag
def own_leagues(player: Player) -> QuerySet[League]:
    """Those that the player is in, or can still sign up for."""
    current = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - STILL_NEWS)
    return _of_circles(player).filter(current, Q(entered=True) | Q(round=0))


@register.simple_tag(takes_context=True)
def turns_of_others_here(context: template.RequestContext) -> list[Seat]:
    """League turns of the device's other players, who may be too young to get any notice."""
    if not context["shared_device"]:
        return []
    others = [each for each in players_here(context.request) if each != context["me"]]
    seats = Seat.objects.filter(player__in=others, to_play=True, game__fixture__isnull=False)
    return list(seats.exclude(due_at=None).select_related("game").order_by("due_at"))


@register.filter
def time_left(due_at: datetime) -> str:
    return timeuntil(due_at, depth=1)


@register.simple_tag
def circle_league(circle: Circle, player: Player) -> League | None:
    return _of_circles(player).filter(circle=circle).first()


@register.simple_tag
def game_league(game: Game, player: Player | None) -> League | None:
    """An ordinary game costs no query."""
    if player is None or not must_finish(game):
        return None
    return _of_circles(player).filter(fixtures__game=game).first()
