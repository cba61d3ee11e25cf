"""A game's log: how each stored hand ended, and the table's remarks."""

from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from games.tables import store
from games.tables.models import Game, Remark, Seat


@dataclass(frozen=True)
class LogLine:
    after_move: int
    why: str = ""
    loser: Seat | None = None
    lives: int = 0
    remark: str = ""


def log_of(game: Game) -> list[LogLine]:
    record, seats = store.record_of(game), list(game.seats.all())
    steps = pairwise(record.rules.positions(record.start(), record.moves))
    lines = []
    for number, (move, (before, after)) in enumerate(zip(record.moves, steps, strict=True), 1):
        if move["do"] == "redeal":
            lines.append(LogLine(number, "redeal"))
        elif before.lives != after.lives:
            loser = next(n for n, lives in enumerate(after.lives) if lives != before.lives[n])
            why = move["why"] if move["do"] == "out" else "race"
            lines.append(LogLine(number, why, seats[loser], after.lives[loser]))
    remarks = game.remarks.select_related("seat__player", "by")
    lines += [LogLine(remark.after_move, remark=_words(remark)) for remark in remarks]
    return sorted(lines, key=lambda line: line.after_move)


def _words(remark: Remark) -> str:
    if remark.what == Remark.What.NEW_HOST and remark.by:
        names = {"name": remark.seat.name, "host": remark.by}
        return _("%(name)s has the host’s controls while %(host)s is away.") % names
    return str(remark)
