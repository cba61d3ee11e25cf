"""A circle's table of stars, and the champion of its Advent calendar."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from games.calendar.days import DAY, advent
from games.calendar.models import Crowning, Try
from games.players.models import Circle
from games.standings.roster import members_of

CLOSES = time(20)  # on the last day, so that the champion is known on Christmas Eve


class Total(NamedTuple):
    stars: int
    on_time: int  # doors that were begun on their own day
    tries: int  # that it took to earn those stars

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.stars, self.on_time, -self.tries


def totals(
    player_ids: Iterable[int], days: list[date], until: datetime | None = None
) -> dict[int, Total]:
    """Each player's total over these days' doors, counting the tries that were over by `until`."""
    table = dict.fromkeys(player_ids, Total(0, 0, 0))
    tries = Try.objects.filter(
        player__in=table, door__day__in=days, finished_at__lte=until or timezone.now()
    )
    columns = "player", "door", "number", "stars", "late"
    rows = tries.order_by("player", "door", "number").values_list(*columns)
    for (pk, _door), at_door in groupby(rows, lambda row: row[:2]):
        numbers, stars, late = zip(*(row[2:] for row in at_door), strict=True)
        most, so_far = max(stars), table[pk]
        table[pk] = Total(
            so_far.stars + most,
            so_far.on_time + (not late[0]),
            so_far.tries + numbers[stars.index(most)],
        )
    return table


def closes_at(circle: Circle, year: int) -> datetime:
    """The evening of the last door, for the member whose evening comes last."""
    zones = set(members_of(circle).values_list("time_zone", flat=True)) or {circle.time_zone}
    last = advent(year)[-1]
    return max(datetime.combine(last, CLOSES, ZoneInfo(zone)).astimezone(UTC) for zone in zones)


def crown_all_due() -> None:
    tomorrow = timezone.localdate(timezone=UTC) + DAY
    # The latest year whose last door may have opened somewhere.
    year = tomorrow.year if tomorrow >= advent(tomorrow.year)[-1] else tomorrow.year - 1
    founded_by = datetime.combine(advent(year)[-1] + 2 * DAY, time(), UTC)
    for circle in Circle.objects.filter(created_at__lt=founded_by).exclude(crownings__year=year):
        if (closed_at := closes_at(circle, year)) <= timezone.now():
            _crown(circle, year, closed_at)


@transaction.atomic
def _crown(circle: Circle, year: int, closed_at: datetime) -> None:
    """Only tries that ended in time count, even if the site was down at that hour."""
    table = totals(members_of(circle).values_list("pk", flat=True), advent(year), closed_at)
    top = max(table.values(), key=lambda total: total.merit, default=Total(0, 0, 0))
    crowning, is_new = Crowning.objects.get_or_create(
        circle=circle, year=year, defaults={"closed_at": closed_at, "stars": top.stars}
    )
    if is_new and top.stars:
        crowning.champions.set(pk for pk, total in table.items() if total == top)


def years_of(circle: Circle, **kwargs: object) -> list[int]:
    return list(circle.crownings.filter(stars__gt=0).values_list("year", flat=True))
