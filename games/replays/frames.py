"""What all replays share. A frame shows the table after one move, and is made of pieces."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.module_loading import import_string

from games.rules.fields import Json
from games.rules.records import Record
from games.tables import store
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat
from games.tables.sitters import Sitter


@dataclass(frozen=True)
class Source:
    """A legal record and who is viewing it. It includes hidden cards, so keep it from templates."""

    record: Record
    sitters: tuple[Sitter, ...]
    face_up: bool = True  # show every hand; if False, only the viewer's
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
    """One part of a frame: a template and its context. Equal pieces are rendered and sent once."""

    template: str
    facts: tuple[tuple[str, Hashable], ...]

    def html(self) -> str:
        return render_to_string(self.template, dict(self.facts)).strip()


def piece(template: str, **facts: Hashable) -> Piece:
    return Piece(template, tuple(facts.items()))


class Frame(NamedTuple):
    ms: int  # when it appears, from the start of its game or hand
    pieces: Mapping[str, Piece]  # by the `data-piece` of the element that holds it

    def html(self) -> dict[str, str]:
        return {name: each.html() for name, each in self.pieces.items()}


def batch(frames: Sequence[Frame]) -> Json:
    """Frames as JSON for player.js: each distinct piece once, and which ones each frame shows."""
    numbers: dict[Piece, int] = {}
    listed = [
        [frame.ms, *(numbers.setdefault(each, len(numbers)) for each in frame.pieces.values())]
        for frame in frames
    ]
    html = [" ".join(each.html().split()) for each in numbers]
    return {"names": list(frames[0].pieces), "pieces": html, "frames": listed}


class Replay(ABC):
    """A game's replay. Its `GameKind.replay` names a subclass."""

    template: str  # it extends replays/base.html
    batch_size = 50  # how many frames the page loads at once
    most_moves = 500  # in an uploaded record

    def __init__(self, source: Source) -> None:
        self.source = source
        self.last = len(source.record.moves)  # the number of the last frame
        self.query: dict[str, int] = {}  # what `for_request` needs to show the same part again

    @classmethod
    def for_request(cls, source: Source, request: HttpRequest) -> Self:
        """Override this to show a long game in parts, chosen by the query string."""
        return cls(source)

    @abstractmethod
    def frames(self, first: int, count: int) -> list[Frame]:
        """Up to `count` frames. Frame 0 is the deal, and frame n follows move n.

        Each has a piece named "caption", and one for each seat: "seat0", "seat1" and so on.
        """

    def context(self, move: int) -> dict[str, Any]:
        """Anything else that the template needs."""
        return {}

    @classmethod
    def check_upload(cls, record: Record) -> None:
        """Raise RulesError if an uploaded record is illegal, or would cost too much to show."""
        record.end()

    @classmethod
    def tidy_move(cls, record: Record, move: Json) -> Json:
        """An uploaded move, with only the keys that this replay reads."""
        kept: Json = record.rules.parse_move(move).as_record()
        return {**kept, "stand_in": True} if move.get("stand_in") is True else kept


def replay_class(kind: str) -> type[Replay]:
    found: type[Replay] = import_string(KINDS[kind].replay)
    return found
