"""The sounds and short banners for moves that a page has not shown yet. moments.js plays them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.tree import Event, Score, Take, View
from games.tree import log_entries
from games.tree.flights import MOVES_SHOWN
from games.tree.wording import Sentence


class Moment(NamedTuple):
    name: str  # of its sound, and of the look of its banner and seats
    banner: Sentence | None = None
    seats: tuple[int, ...] = ()


def moments_since(view: View, seen: int, names: Sequence[str]) -> list[Moment]:
    events = view.log[seen:]
    found = [each for event in events[-MOVES_SHOWN:] for each in _of_move(event, view, names)]
    if events and view.over:
        found.append(Moment("won"))
    elif any(event.began_last_round for event in events):
        found.append(Moment("last-round", Sentence(_("Last round"))))
    elif events and view.turn == view.seat:
        found.append(Moment("turn"))
    return found


def _of_move(event: Event, view: View, names: Sequence[str]) -> Iterator[Moment]:
    move = event.move
    if isinstance(move, Take):
        yield Moment("took")
    elif isinstance(move, Score):
        yield Moment("scored", log_entries.scored(move, names, view.seat), (move.seat,))
        if losers := tuple(sorted({loss.seat for loss in event.losses})):
            mine = None if view.seat is None else log_entries.losses([event], view.seat)
            yield Moment("lost", mine, losers)
