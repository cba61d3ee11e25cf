"""Players take turns to take pies from a hidden stack. Each pie is worth 1, 2 or 3 VP.

A turn takes one or two pies, or up to three in version 2. Most VP wins, and then the later seat.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from games.rules.contract import Rules, SummaryWords
from games.rules.errors import IllegalMoveError
from games.rules.fields import as_object, whole
from games.rules.shuffle import shuffle


class Position(NamedTuple):
    stack: tuple  # secret
    vp: tuple
    turn: int


class Take(NamedTuple):
    seat: int
    pies: int

    def as_record(self):
        return {"seat": self.seat, "do": "take", "pies": self.pies}


def start(seed, seats, pies):
    stack = shuffle(("123" * pies)[:pies], "123", seed, 0)
    return Position(tuple(map(int, stack)), (0,) * seats, 0)


def parse_move(data):
    return Take(whole(as_object(data), "seat"), whole(data, "pies"))


def apply(position, move, most):
    if move.seat != position.turn or not 1 <= move.pies <= min(most, len(position.stack)):
        raise IllegalMoveError("those pies cannot be taken")
    vp = list(position.vp)
    vp[move.seat] += sum(position.stack[: move.pies])
    return Position(position.stack[move.pies :], tuple(vp), (move.seat + 1) % len(vp))


def summary(position):
    vp, over = list(position.vp), not position.stack
    ranked = sorted(range(len(vp)), key=lambda seat: (vp[seat], seat), reverse=True)
    places = [ranked.index(seat) + 1 for seat in range(len(vp))] if over else None
    return {"over": over, "places": places, "vp": vp, "turn": None if over else position.turn}


FIRST = Rules(
    name="mince-pies",
    seats=range(2, 5),
    option="pies",
    option_range=range(4, 13),
    default_option=lambda seats: 3 * seats,
    start=start,
    parse_move=parse_move,
    apply=partial(apply, most=2),
    summary=summary,
    words=SummaryWords("Mince Pies"),
)
VERSIONS = (FIRST, replace(FIRST, version=2, apply=partial(apply, most=3)))
