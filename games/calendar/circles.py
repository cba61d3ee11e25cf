"""What a circle's members see of each other's doors."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from games.calendar import days
from games.calendar.champions import Total, closes_at, totals
from games.calendar.models import Crowning, Door
from games.calendar.progress import Progress, progress_by_day
from games.players.models import Circle, Player
from games.standings.roster import Person, roster_of


class Place(NamedTuple):
    rank: int
    person: Person
    total: Total
    today: Progress


class Champions(NamedTuple):
    people: list[Person]
    stars: int


@dataclass(frozen=True)
class CircleCalendar:
    """The Advent table, which stays up until New Year if it had a champion. Else the month's."""

    places: list[Place]
    closes_at: datetime | None  # of an Advent calendar that is still running
    champions: Champions | None
    is_advent: bool


def calendar_of(circle: Circle, today: date) -> CircleCalendar:
    members = roster_of(circle).members
    counted = [today.replace(day=number) for number in range(1, today.day + 1)]
    crowning = until = None
    if today.month == days.DECEMBER:
        crowning = circle.crownings.filter(year=today.year, stars__gt=0).first()
        until = crowning.closed_at if crowning else closes_at(circle, today.year)
    is_running = bool(until and not crowning and until > timezone.now())
    if is_advent := bool(crowning or is_running or days.in_advent(today)):
        counted = days.advent(today.year)
    table = totals(members, counted, until if is_advent else None)
    todays = progress_by_day(members, [today])
    merits = sorted((total.merit for total in table.values()), reverse=True)
    places = [
        Place(merits.index(table[pk].merit) + 1, person, table[pk], todays[pk][today])
        for pk, person in members.items()
    ]
    return CircleCalendar(
        sorted(places, key=lambda place: place.rank),
        until if is_running else None,
        champions_of(crowning),
        is_advent,
    )


def champions_of(crowning: Crowning | None) -> Champions | None:
    if crowning is None or not (players := list(crowning.champions.order_by("pk"))):
        return None
    roster = roster_of(crowning.circle_id)
    people = [roster.person(each) for each in players if roster.keeps_title(each)]
    return Champions(people, crowning.stars) if people else None


def others_at(player: Player, door: Door) -> list[tuple[Circle, list[tuple[Person, Progress]]]]:
    """For each of the player's circles, the others who have finished a try, best first."""
    found = []
    for circle in player.circles.order_by("pk"):
        members = roster_of(circle).members
        progress = progress_by_day(members.keys() - {player.pk}, [door.day])
        played = [(person, progress[pk][door.day]) for pk, person in members.items()]
        played = [each for each in played if each[1].finished]
        found.append(
            (circle, sorted(played, key=lambda each: (-each[1].stars, len(each[1].tries))))
        )
    return found


def as_known_to(viewer: Player, player_id: int) -> Person | None:
    """What one of the viewer's circles calls this player. None if they share no circle."""
    shared = Circle.objects.filter(members=viewer).filter(members=player_id)
    circle = shared.order_by("pk").first()
    return roster_of(circle).members.get(player_id) if circle else None
