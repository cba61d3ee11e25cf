"""What every game offers to the code that treats games alike."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from games.rules.errors import IllegalMoveError
from games.rules.fields import Json

P = TypeVar("P")
M = TypeVar("M")

VERSION = 1


@dataclass(frozen=True)
class Rules(Generic[P, M]):
    """A game whose positions are of type P and whose moves are of type M."""

    name: str
    seats: range
    option: str  # the one number that a host may set
    option_range: range
    default_option: Callable[[int], int]  # by the number of seats
    start: Callable[[str, int, int], P]  # seed, seats, option
    parse_move: Callable[[object], M]
    apply: Callable[[P, M], P]
    summary: Callable[[P], Json]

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
