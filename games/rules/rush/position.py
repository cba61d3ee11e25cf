"""The full state of a Christmas Rush game, including hidden cards. Show players only a `View`."""

from dataclasses import dataclass, replace

from games.rules.fields import Json
from games.rules.rush.cards import CARDS, DECK, FULL_HAND, Cards, in_order
from games.rules.rush.score import Score
from games.rules.shuffle import shuffle


@dataclass(frozen=True, slots=True)
class Position:
    seed: str
    shuffles: int  # how many have been done, which is the number of this deal, from 1
    lives: tuple[int, ...]
    out: tuple[int, ...]  # earliest first
    dealer: int
    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]  # oldest card first
    draw: Cards  # top card first
    discard: Cards = ()  # newest card first
    tokens: tuple[int, ...] = ()  # seats, in grabbing order
    score: Score | None = None  # only in a game for points

    @property
    def playing(self) -> list[int]:
        return [seat for seat, lives in enumerate(self.lives) if lives]

    @property
    def over(self) -> bool:
        if self.score and self.score.finished == self.score.hands:
            return True
        return len(self.out) == len(self.lives) - 1

    @property
    def rushing(self) -> bool:
        return bool(self.tokens)

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.over:
            return None
        still_in = self.score.ranked(self.playing) if self.score else self.playing
        ranked = [*still_in, *reversed(self.out)]
        return tuple(ranked.index(seat) + 1 for seat in range(len(self.lives)))


def left_of(seat: int, lives: tuple[int, ...]) -> int:
    """The next player on the left who is still in."""
    seat = (seat + 1) % len(lives)
    while not lives[seat]:
        seat = (seat + 1) % len(lives)
    return seat


def deal(
    seed: str, shuffles: int, lives: tuple[int, ...], out: tuple[int, ...], dealer: int
) -> Position:
    pile = shuffle(DECK, CARDS, seed, shuffles)
    empty: tuple[Cards, ...] = ((),) * len(lives)
    hands, seat = list(empty), dealer
    for _ in range(len(lives) - len(out)):
        hands[seat], pile = in_order(pile[:FULL_HAND]), pile[FULL_HAND:]
        seat = left_of(seat, lives)
    return Position(seed, shuffles + 1, lives, out, dealer, tuple(hands), piles=empty, draw=pile)


def start(seed: str, seats: int, lives: int) -> Position:
    return deal(seed, 0, (lives,) * seats, out=(), dealer=0)


def start_for_points(seed: str, seats: int, hands: int) -> Position:
    nothing = (0,) * seats
    return replace(start(seed, seats, lives=1), score=Score(hands, nothing, nothing))


def summary(position: Position) -> Json:
    """The JSON summary that `xmas replay` prints. It reveals every hand."""
    score = position.score
    scored = {"points": list(score.points), "finished": score.finished} if score else {}
    if places := position.places:
        return {"over": True, "places": list(places), "lives": list(position.lives), **scored}
    return {
        "over": False,
        "places": None,
        "lives": list(position.lives),
        "dealer": position.dealer,
        "tokens": list(position.tokens),
        "hands": [list(hand) for hand in position.hands],
        "piles": [list(pile) for pile in position.piles],
        "draw": len(position.draw),
        "discard": len(position.discard),
        **scored,
    }
