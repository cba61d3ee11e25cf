"""The interface that each game's rules implement, for code that works with any game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from games.rules.errors import IllegalMoveError
from games.rules.fields import Json

P = TypeVar("P")
M = TypeVar("M")

FIRST_VERSION = 1


class SummaryWords(NamedTuple):
    """The labels that `xmas replay` prints for a summary. The `*_key` fields are summary keys."""

    title: str
    score_key: str = "vp"
    score_label: str = "VP"
    seat_key: str = "turn"
    seat_verb: str = "is to play"


@dataclass(frozen=True)
class Rules(Generic[P, M]):
    """One version of a game's rules. Positions are of type P, and moves of type M."""

    name: str
    seats: range
    option: str  # the name of the one number that a host may set, such as "target"
    option_range: range
    default_option: Callable[[int], int]  # by the number of seats
    start: Callable[[str, int, int], P]  # seed, seats, option
    parse_move: Callable[[object], M]  # a move's `as_record()` turns it back into JSON
    apply: Callable[[P, M], P]  # raises IllegalMoveError
    summary: Callable[[P], Json]  # with "over" and "places", and "vp" if the game has VP
    version: int = FIRST_VERSION
    words: SummaryWords = SummaryWords("A game")  # noqa: RUF009 - a tuple is safe to share

    def positions(self, start: P, moves: Iterable[object]) -> Iterator[P]:
        """Yield `start`, then the position after each of a record's moves."""
        position = start
        yield position
        for number, move in enumerate(moves, 1):
            try:
                position = self.apply(position, self.parse_move(move))
            except IllegalMoveError as error:
                error.number = number
                raise
            yield position

    def play(self, start: P, moves: Iterable[object]) -> P:
        """The position after all of a record's moves."""
        last = start
        for position in self.positions(start, moves):
            last = position
        return last
