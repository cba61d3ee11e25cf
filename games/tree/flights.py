"""The card animations for the moves that a page has not shown yet. flights.js plays them."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.tree import Cards, Event, Score, Take, View

BACK = ""  # a card that the viewer may not see
MOVES_SHOWN = 2  # with more new moves than this, the log explains them better


class Flight(NamedTuple):
    """One card's animation. `start` and `end` are the `data-place` of elements on the page."""

    card: str
    start: str
    end: str
    wave: int  # the flights of one wave leave together


def flights_since(view: View, seen: int) -> list[Flight]:
    if not 0 < len(view.log) - seen <= MOVES_SHOWN:
        return []
    flights: list[Flight] = []
    for event, reward in zip(view.log[seen:], view.rewards[seen:], strict=True):
        first = flights[-1].wave + 1 if flights else 0
        for flight in _flights(event, reward, view.seat):
            flights.append(flight._replace(wave=first + flight.wave))
    return flights


def _flights(event: Event, reward: Cards, viewer: int | None) -> Iterator[Flight]:
    def hand(seat: int) -> str:
        return "hand" if seat == viewer else f"seat-{seat}"

    move = event.move
    if isinstance(move, Take):
        for row, card in enumerate(move.pay, 1):
            yield Flight(card, hand(move.seat), f"row-{row}", 0)
        for card in event.taken:
            yield Flight(card, f"row-{move.row}", hand(move.seat), 0)
    elif isinstance(move, Score):
        for each in move.sets:
            for place, card in enumerate(each.played):
                end = f"seat-{move.seat}" if place < each.vp else "discard"
                yield Flight(card, hand(move.seat), end, 0)
    for loss in event.losses:
        yield from [Flight(loss.card, hand(loss.seat), "discard", 1)] * loss.count
    for card in reward or (BACK,) * event.drew:
        yield Flight(card, "draw", hand(move.seat), 2)
    for row, cards in enumerate(event.filled, 1):
        for card in cards:
            yield Flight(card, "draw", f"row-{row}", 2 if event.drew else 1)
