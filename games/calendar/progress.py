"""How far players have come with doors."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import F

from games.calendar.days import DAY
from games.calendar.models import Door, Try
from games.players.models import Player
from games.rules.tree.door import MOST_STARS, TRIES


@dataclass(frozen=True)
class Progress:
    """One player's tries at one door, in order. Only the last can be unfinished."""

    tries: tuple[Try, ...] = ()

    @property
    def finished(self) -> list[Try]:
        return [each for each in self.tries if each.finished_at]

    @property
    def current(self) -> Try | None:
        return next((each for each in self.tries if not each.finished_at), None)

    @property
    def next_number(self) -> int:
        """The number of the try that the next take belongs to."""
        return len(self.finished) + 1

    @property
    def best_try(self) -> Try | None:
        return max(self.finished, key=lambda each: each.vp, default=None)

    @property
    def stars(self) -> int:
        return max((each.stars for each in self.finished), default=0)

    @property
    def is_over(self) -> bool:
        """Whether there is nothing left to try for, so that solutions may be shown."""
        return len(self.finished) >= TRIES or self.stars == MOST_STARS

    @property
    def late(self) -> bool:
        return bool(self.tries) and self.tries[0].late


def progress_of(player: Player | None, door: Door) -> Progress:
    return Progress(tuple(player.tries.filter(door=door).order_by("number")) if player else ())


def progress_by_day(
    player_ids: Iterable[int], days: Iterable[date]
) -> defaultdict[int, defaultdict[date, Progress]]:
    """By player and then by day, without the takes."""
    tries = Try.objects.filter(player__in=player_ids, door__day__in=days)
    found: defaultdict[int, defaultdict[date, Progress]]
    found = defaultdict(lambda: defaultdict(Progress))
    for each in tries.defer("takes", "started_at").annotate(day=F("door__day")).order_by("number"):
        own, day = found[each.player_id], each.day
        own[day] = Progress((*own[day].tries, each))
    return found


def streak_of(player: Player, today: date) -> int:
    """The days in a row on which the player played that day's door. Today's may yet come."""
    on_time = player.tries.filter(number=1, late=False, finished_at__isnull=False)
    played = set(on_time.values_list("door__day", flat=True))
    last = today if today in played else today - DAY
    streak = 0
    while last - DAY * streak in played:
        streak += 1
    return streak
