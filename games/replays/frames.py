"""What the replays of both games share: who may see what, and frames made of pieces."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string

from games.rules.fields import Json
from games.rules.records import Record
from games.tables import store
from games.tables.models import Game, Seat
from games.tables.sitters import Sitter


@dataclass(frozen=True)
class Source:
    """A legal record and its viewer. It holds secrets, so templates get only its frames."""

    record: Record
    sitters: tuple[Sitter, ...]
    face_up: bool = True  # every hand, or else only the viewer's
    viewer: int | None = None

    def shows(self, seat: int) -> bool:
        return self.face_up or seat == self.viewer


def source_of(game: Game, seat: Seat | None) -> Source:
    sitters = tuple(
        Sitter(number, each.name, each.avatar, each.bot, head_start_ms=each.head_start_ms)
        for number, each in enumerate(game.seats.all())
    )
    return Source(store.record_of(game), sitters, game.has_ended, seat.number if seat else None)


class Piece(NamedTuple):
    """A part of the picture. Equal pieces are drawn, and sent, once."""

    template: str
    facts: tuple[tuple[str, Hashable], ...]

    def html(self) -> str:
        return render_to_string(f"replays/{self.template}.html", dict(self.facts)).strip()


def piece(template: str, **facts: Hashable) -> Piece:
    return Piece(template, tuple(facts.items()))


class Frame(NamedTuple):
    ms: int  # when it appears, from the start of its game or hand
    pieces: Mapping[str, Piece]  # by the `data-piece` of the element that holds it

    def html(self) -> dict[str, str]:
        return {name: each.html() for name, each in self.pieces.items()}


def batch(frames: Sequence[Frame]) -> Json:
    """Frames for player.js: each distinct piece's HTML, and for each frame which ones it shows."""
    numbers: dict[Piece, int] = {}
    listed = [
        [frame.ms, *(numbers.setdefault(each, len(numbers)) for each in frame.pieces.values())]
        for frame in frames
    ]
    html = [" ".join(each.html().split()) for each in numbers]
    return {"names": list(frames[0].pieces), "pieces": html, "frames": listed}
