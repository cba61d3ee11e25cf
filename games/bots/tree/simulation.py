"""A fast form of the rules, for playing thousands of simulated turns.

It changes in place, keeps no log and checks nothing. A differential test ties it to the real rules.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from games.bots.tree.packed import SANTAS, Play, Sets, pack, singles, size
from games.rules.tree import ROW_SIZES, View
from games.rules.tree.cards import QUIET_ROUNDS, vp_for

Shuffle = Callable[[int], list[int]]  # turns the packed discard pile into a draw pile


@dataclass(slots=True)
class Simulation:
    hands: list[int]
    rows: list[int]
    vp: list[int]
    draw: list[int]  # top card last
    discard: int
    turn: int  # once the game is over, the seat that moved last
    quiet: int
    owed: int | None  # how many turns the last round has left
    target: int
    rivals: dict[int, tuple[int, ...]]  # for each seat still playing, the others in turn order
    shuffle: Shuffle
    over: bool = False

    @classmethod
    def of(cls, view: View, hands: list[int], draw: list[int], shuffle: Shuffle) -> "Simulation":
        """The game in `view`, which is not over, with its hidden cards filled in."""
        assert view.turn is not None
        rows, owed = [pack(row) for row in view.rows], None if view.owed is None else len(view.owed)
        return cls(
            hands, rows, list(view.vp), draw, pack(view.discard), view.turn, view.quiet, owed,
            view.target, _rivals(len(hands), view.resigned), shuffle,
        )  # fmt: skip

    def copy(self) -> "Simulation":
        return Simulation(
            self.hands[:], self.rows[:], self.vp[:], self.draw[:], self.discard, self.turn,
            self.quiet, self.owed, self.target, self.rivals, self.shuffle, self.over,
        )  # fmt: skip

    @property
    def winner(self) -> int:
        return max(self.rivals, key=lambda seat: (self.vp[seat], seat))

    @property
    def last_turn(self) -> bool:
        """Whether the game will end before the seat to play has another turn."""
        return self.owed is not None or self.quiet >= (QUIET_ROUNDS - 1) * len(self.hands)

    def play(self, play: Play) -> None:
        pay, sets = play
        seat, rows = self.turn, self.rows
        if pay is not None:
            self.hands[seat] += take(rows, pay)
        elif sets:
            vp, spent, lost = score(self.hands, seat, sets)
            self.vp[seat] += vp
            self.discard += spent + lost
            self.hands[seat] += self._draw(size(lost))
        for index, full in enumerate(ROW_SIZES):
            if (short := full - size(rows[index])) > 0:
                rows[index] += self._draw(short)

        self.quiet = 0 if sets or self.draw or self.discard else self.quiet + 1
        if self.owed is not None:
            self.owed -= 1
        elif self.vp[seat] >= self.target:
            self.owed = len(self.rivals) - 1
        if self.owed == 0 or self.quiet >= QUIET_ROUNDS * len(self.hands):
            self.over = True
        else:
            self.turn = self.rivals[seat][0]

    def _draw(self, count: int) -> int:
        if not count:
            return 0
        drawn, short = sum(self.draw[-count:]), count - len(self.draw)
        del self.draw[-count:]
        if short > 0 and self.discard:
            self.draw, self.discard = self.shuffle(self.discard), 0
            drawn += self._draw(short)
        return drawn


def take(rows: list[int], pay: tuple[int, ...]) -> int:
    """Pay into `rows` and empty the row below. Returns the change to the hand."""
    for index, card in enumerate(pay):
        rows[index] += card
    taken, rows[len(pay)] = rows[len(pay)], 0
    return taken - sum(pay)


def score(hands: list[int], seat: int, sets: Sets) -> tuple[int, int, int]:
    """Play `sets` out of `hands`. Returns the VP, the scorer's discards and the others'."""
    total = spent = items = lost = 0
    for shift, cards, santas in sets:
        vp = vp_for(cards + santas)
        own = vp if vp < cards else cards
        played = (cards << shift) + (santas << SANTAS)
        hands[seat] -= played
        spent += played - (own << shift) - (vp - own << SANTAS)
        total += vp
        items |= 7 << shift
    for other, hand in enumerate(hands):
        if other != seat:
            half = hand >> 1 & items
            hands[other] -= half
            lost += half
    return total, spent, lost


def shuffler(seed: float) -> Shuffle:
    """A stateless shuffle, so that copies of a game with the same discards draw the same cards."""

    def shuffle(cards: int) -> list[int]:
        random = Random(seed + cards).random
        return sorted(singles(cards), key=lambda _: random())

    return shuffle


@cache
def _rivals(seats: int, resigned: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    playing = [seat for seat in range(seats) if seat not in resigned]
    return {seat: (*playing[at + 1 :], *playing[:at]) for at, seat in enumerate(playing)}
