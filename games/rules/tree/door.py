"""A calendar door: one player takes four rows of Christmas Tree, and never scores in between."""

from collections.abc import Iterable
from dataclasses import replace

from games.rules.errors import IllegalMoveError
from games.rules.errors import gettext_noop as _
from games.rules.tree import play, position
from games.rules.tree.moves import Move, Take
from games.rules.tree.position import Position

TAKES = 4
TRIES = 3
MOST_STARS = 3
NEAR = 2  # a result this many VP short of the best still earns two stars


def start(seed: str, best: int = 0) -> Position:
    """The deal. `best` is shown as the target, and changes no card."""
    return position.start(seed, 1, best)


def apply(before: Position, move: Move) -> Position:
    """The position after `move`. Raises IllegalMoveError."""
    if not isinstance(move, Take):
        raise IllegalMoveError(_("a door is played by taking rows"))
    after = play.apply(before, move)  # which ends any game that has one player
    return replace(after, turn=0 if len(after.log) < TAKES else None, owed=None)


def after(seed: str, moves: Iterable[Move], best: int = 0) -> Position:
    now = start(seed, best)
    for move in moves:
        now = apply(now, move)
    return now


def stars_for(vp: int, best: int) -> int:
    """Three for the best, two for coming near it, and one for any set."""
    if vp >= best:
        return MOST_STARS
    if not vp:
        return 0
    return 2 if vp >= best - NEAR else 1
