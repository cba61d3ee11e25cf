"""A game's log: how each stored hand ended, and the table's remarks."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules.rush.score import gains_of
from games.rush.recorded_hands import why_ended
from games.tables.models import Game, Remark, Seat


@dataclass(frozen=True)
class LogLine:
    after_move: int
    why: str = ""
    loser: Seat | None = None
    lives: int = 0
    remark: str = ""
    gains: tuple[tuple[Seat, int], ...] = ()  # the points of a finished hand, in token order


def hand_endings(game: Game) -> list[LogLine]:
    """How each hand ended, read from the few moves that are not passes. Nothing is replayed."""
    assert game.option, "the game has not started"
    seats = list(game.seats.all())
    lives, lines = [1 if game.has_points else game.option] * len(seats), []
    tokens: list[int] = []
    for number, move in game.moves.exclude(data__do="pass").values_list("number", "data"):
        loser = move.get("seat")
        if move["do"] == "grab":
            tokens.append(move["seat"])
            loser, *others = (n for n, left in enumerate(lives) if left and n not in tokens)
            if others:
                continue
        if move["do"] == "redeal":
            lines.append(LogLine(number, why_ended(move)))
        elif game.has_points and move["do"] != "out":
            gains = tuple((seats[seat], gain) for seat, gain in gains_of(tokens).items())
            lines.append(LogLine(number, why_ended(move), seats[loser], lives[loser], gains=gains))
        else:
            lives[loser] = 0 if move["do"] == "out" else lives[loser] - 1
            lines.append(LogLine(number, why_ended(move), seats[loser], lives[loser]))
        tokens.clear()
    return lines


def outs_of(game: Game) -> dict[int, str]:
    """Why each seat that is out went out, by its number."""
    if not game.move_count:
        return {}
    return {
        line.loser.number or 0: line.why
        for line in hand_endings(game)
        if line.loser and not line.lives
    }


def points_so_far(game: Game) -> list[tuple[Seat, int]]:
    """Each seat's points from the hands that were finished, most first."""
    points = Counter(dict.fromkeys(game.seats.all(), 0))
    for line in hand_endings(game):
        points.update(dict(line.gains))
    return points.most_common()


def log_of(game: Game) -> list[LogLine]:
    lines = hand_endings(game)
    remarks = game.remarks.select_related("seat__player", "by")
    lines += [LogLine(remark.after_move, remark=_words(remark)) for remark in remarks]
    return sorted(lines, key=lambda line: line.after_move)


def _words(remark: Remark) -> str:
    if remark.what == Remark.What.NEW_HOST and remark.by:
        names = {"name": remark.seat.name, "host": remark.by}
        return _("%(name)s has the host’s controls while %(host)s is away.") % names
    return str(remark)
