"""The full state of a Christmas Tree game, including hidden cards. Show players only a `View`."""

from dataclasses import dataclass

from games.rules.fields import Json
from games.rules.shuffle import shuffle
from games.rules.tree.cards import CARDS, DECK, ROW_SIZES, STARTING_HAND, Cards, in_order
from games.rules.tree.moves import Move


@dataclass(frozen=True, slots=True)
class Loss:
    """Cards that a seat had to discard, because another seat scored that item or it resigned."""

    seat: int
    card: str
    count: int


@dataclass(frozen=True, slots=True)
class Event:
    """The public information about one move."""

    move: Move
    taken: Cards = ()
    losses: tuple[Loss, ...] = ()
    drew: int = 0
    filled: tuple[Cards, ...] = ((),) * len(ROW_SIZES)  # the cards added to each row afterwards
    reshuffled: bool = False
    began_last_round: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    seed: str
    target: int
    hands: tuple[Cards, ...]
    rows: tuple[Cards, ...]
    draw: Cards  # top card first
    kept: tuple[Cards, ...]  # one card for each VP
    discard: Cards = ()
    turn: int | None = 0  # None once the game is over
    shuffles: int = 1  # how many have been done
    quiet: int = 0  # turns in a row without a score while the draw and discard piles are empty
    owed: frozenset[int] | None = None  # who still gets a turn; None before the last round
    resigned: tuple[int, ...] = ()  # earliest first
    log: tuple[Event, ...] = ()
    rewards: tuple[Cards, ...] = ()  # for each event, what its player secretly drew

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def vp(self) -> tuple[int, ...]:
        return tuple(len(cards) for cards in self.kept)

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.resigned]

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.over:
            return None
        vp = self.vp
        ranked = sorted(self.playing, key=lambda seat: (vp[seat], seat), reverse=True)
        ranked += reversed(self.resigned)
        return tuple(ranked.index(seat) + 1 for seat in range(len(self.hands)))


def start(seed: str, seats: int, target: int) -> Position:
    pile = iter(shuffle(DECK, CARDS, seed, 0))

    def deal(count: int) -> Cards:
        return in_order(next(pile) for _ in range(count))

    rows = tuple(deal(size) for size in ROW_SIZES)
    hands = tuple(deal(STARTING_HAND) for _ in range(seats))
    return Position(seed, target, hands, rows, draw=tuple(pile), kept=((),) * seats)


def summary(position: Position) -> Json:
    """The JSON summary that `xmas replay` prints. It reveals every hand."""
    places = position.places
    return {
        "over": position.over,
        "turn": position.turn,
        "places": list(places) if places else None,
        "vp": list(position.vp),
        "hands": [list(hand) for hand in position.hands],
        "rows": [list(row) for row in position.rows],
        "draw": len(position.draw),
        "discard": len(position.discard),
    }
