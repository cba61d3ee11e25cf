"""What one viewer may know of a game of Christmas Rush."""

from dataclasses import dataclass

from games.rules.rush.cards import SPECIALS, Cards
from games.rules.rush.position import Position
from games.rules.rush.score import Score


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat as everyone sees it."""

    lives: int
    hand_size: int
    specials: Cards  # the special cards in the hand, which everyone can see
    pile: tuple[str | None, ...]  # oldest first; None is a number card


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for a spectator
    hand: Cards
    seats: tuple[SeatView, ...]
    deal: int
    dealer: int
    draw: int
    discard: int
    tokens: tuple[int, ...]
    out: tuple[int, ...]
    places: tuple[int, ...] | None
    score: Score | None = None


def seat_view(position: Position, seat: int) -> SeatView:
    hand = position.hands[seat]
    return SeatView(
        lives=position.lives[seat],
        hand_size=len(hand),
        specials=tuple(card for card in hand if card in SPECIALS),
        pile=tuple(card if card in SPECIALS else None for card in position.piles[seat]),
    )


def view(position: Position, seat: int | None) -> View:
    return View(
        seat=seat,
        hand=() if seat is None else position.hands[seat],
        seats=tuple(seat_view(position, other) for other in range(len(position.lives))),
        deal=position.shuffles,
        dealer=position.dealer,
        draw=len(position.draw),
        discard=len(position.discard),
        tokens=position.tokens,
        out=position.out,
        places=position.places,
        score=position.score,
    )
