"""The doors' part of `xmas verify`. Its messages never reveal a card."""

from collections.abc import Iterator
from itertools import groupby

from games.bots.door.search import result_of, solve
from games.calendar.models import Door, Try
from games.calendar.progress import Progress
from games.rules.errors import IllegalMoveError
from games.rules.tree.door import stars_for


def faults(**kwargs: object) -> list[str]:
    doors = Door.objects.order_by("day")
    return [f"The door of {door.day}: {fault}." for door in doors for fault in _faults_of(door)]


def _faults_of(door: Door) -> Iterator[str]:
    if solve(door.after([])).best != door.best:
        yield "its stored best is not the best"
    if _outcome(door, door.solution) != (True, door.best):
        yield "its stored solution does not reach its best"
    for player, own in groupby(door.tries.order_by("player", "number"), lambda t: t.player_id):
        tries = tuple(own)
        for place, each in enumerate(tries):
            before = Progress(tries[:place])
            if before.is_over or each.number != before.next_number:
                yield f"player {player} should not have try {each.number}"
            if not _is_as_stored(door, each):
                yield f"the takes of try {each.pk} do not give its stored result"


def _is_as_stored(door: Door, this: Try) -> bool:
    stars = stars_for(this.vp, door.best) if this.finished_at else 0
    return _outcome(door, this.takes) == (bool(this.finished_at), this.vp) and this.stars == stars


def _outcome(door: Door, takes: list[object]) -> tuple[bool, int] | None:
    try:
        end = door.after(takes)
    except IllegalMoveError:
        return None
    return end.over, result_of(end.hands[0]) if end.over else 0
