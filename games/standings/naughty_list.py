"""Santa's naughty and nice lists, for a circle's present season or for one table's evening."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce

from games.players.models import Circle
from games.standings.models import Pardon, Result
from games.standings.roster import Person, roster_of
from games.standings.seasons import new_year, this_season
from games.tables import evenings
from games.tables.models import Game, Seat


class Naughty(NamedTuple):
    person: Person
    offences: list[Seat]


class Nice(NamedTuple):
    person: Person
    games: int  # games finished without leaving or being put out
    pardoned: bool


class Lists(NamedTuple):
    naughty: list[Naughty]
    nice: list[Nice]


def _offences(circle: Circle) -> QuerySet[Seat]:
    """Seats put out this season as a cheat or a Scrooge, even in games that have no result."""
    seats = Seat.objects.filter(game__circle=circle, conduct__in=Seat.NAUGHTY, bot="")
    dated: QuerySet[Seat] = seats.annotate(
        at=Coalesce("game__ended_at", "game__moved_at", "game__created_at")
    ).filter(at__gte=new_year(this_season(circle), circle))
    return dated


def lists(circle: Circle) -> Lists:
    offences, pardoned = defaultdict(list), set()
    for seat in _offences(circle).select_related("game", "pardon").order_by("pk"):
        if hasattr(seat, "pardon"):
            pardoned.add(seat.player_id)
        else:
            offences[seat.player_id].append(seat)
    results = Result.objects.filter(circle=circle, circle_season=this_season(circle))
    games = dict(
        results.values_list("player").annotate(games=Count("pk", filter=Q(seat__conduct="")))
    )
    known = {*games, *offences, *pardoned}
    people = [person for pk, person in roster_of(circle).listed.items() if pk in known]
    nice = [
        Nice(person, games.get(person.pk, 0), person.pk in pardoned)
        for person in people
        if person.pk not in offences
    ]
    return Lists(
        [Naughty(person, offences[person.pk]) for person in people if person.pk in offences],
        sorted(nice, key=lambda each: -each.games),
    )


def of_evening(game: Game) -> list[Seat]:
    """The latest offence of each player in this game, or in those of which it is a rematch."""
    seats = Seat.objects.filter(game__in=evenings.game_ids(game), conduct__in=Seat.NAUGHTY)
    listed = seats.filter(pardon=None).exclude(player__deleted=True).order_by("pk")
    return list({seat.player_id or seat.bot_name: seat for seat in listed}.values())


def pardon(circle: Circle, player_id: int) -> None:
    """Pardon the player's offences so far. A new offence puts them back on the list."""
    seats = [seat for seat in _offences(circle) if seat.player_id == player_id]
    Pardon.objects.bulk_create([Pardon(seat=seat) for seat in seats], ignore_conflicts=True)
