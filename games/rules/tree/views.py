"""What one viewer may know of a game of Christmas Tree."""

from dataclasses import dataclass

from games.rules.tree.cards import Cards
from games.rules.tree.position import Event, Position


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for a spectator
    hand: Cards
    rewards: tuple[Cards, ...]  # for each event, what this viewer drew in it
    target: int
    rows: tuple[Cards, ...]
    hand_sizes: tuple[int, ...]
    kept: tuple[Cards, ...]  # face down, but everyone saw them played
    vp: tuple[int, ...]
    draw: int
    discard: Cards
    turn: int | None
    quiet: int
    owed: frozenset[int] | None
    resigned: tuple[int, ...]
    places: tuple[int, ...] | None
    log: tuple[Event, ...]

    @property
    def over(self) -> bool:
        return self.turn is None


def view(position: Position, seat: int | None) -> View:
    return View(
        seat=seat,
        hand=() if seat is None else position.hands[seat],
        rewards=tuple(
            reward if event.move.seat == seat else ()
            for event, reward in zip(position.log, position.rewards, strict=True)
        ),
        target=position.target,
        rows=position.rows,
        hand_sizes=tuple(len(hand) for hand in position.hands),
        kept=position.kept,
        vp=position.vp,
        draw=len(position.draw),
        discard=position.discard,
        turn=position.turn,
        quiet=position.quiet,
        owed=position.owed,
        resigned=position.resigned,
        places=position.places,
        log=position.log,
    )
