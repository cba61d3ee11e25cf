"""The champions of a circle's leagues, for its yearbook."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.leagues.models import Entry, League
from games.players.models import Circle
from games.standings.roster import Person, roster_of
from games.standings.seasons import new_year, season_at


class Champion(NamedTuple):
    person: Person
    league: League


def _winners(circle: Circle) -> QuerySet[Entry]:
    return Entry.objects.filter(league__circle=circle, is_champion=True)


def champions_of(circle: Circle, season: int) -> list[Champion]:
    winners = _winners(circle).filter(
        league__ended_at__gte=new_year(season, circle),
        league__ended_at__lt=new_year(season + 1, circle),
    )
    if not (entries := list(winners.select_related("league__circle", "player"))):
        return []
    roster = roster_of(circle)
    return [
        Champion(roster.person(entry.player), entry.league)
        for entry in entries
        if roster.keeps_title(entry.player)
    ]


def years_of(circle: Circle, **kwargs: object) -> list[int]:
    ends = _winners(circle).values_list("league__ended_at", flat=True)
    return [season_at(each, circle) for each in ends if each]
