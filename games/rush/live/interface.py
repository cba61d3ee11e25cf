"""What a live table is given, and what it gives back to be stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from typing import Protocol

from games.bots.rush import UNKNOWN_MS
from games.rules.contract import Rules
from games.rules.fields import Json
from games.rules.rush import RULES, Move, Position
from games.tables.sitters import Sitter

NO_SHOW = timedelta(seconds=20)  # before a party's table with nobody at it counts as deserted


class Phase(StrEnum):
    READY = "ready"
    COUNTDOWN = "countdown"
    PASSING = "passing"
    RACE = "race"
    STORING = "storing"
    RESULT = "result"
    PAUSED = "paused"
    OVER = "over"


class Hold(StrEnum):
    """Why a table waits to be resumed."""

    NONE = ""
    HOST = "host"  # its host, or its party's, paused it
    IDLE = "idle"  # only elves were playing
    EMPTY = "empty"  # nobody has been at a party's table for NO_SHOW. Only its lease says this.


@dataclass(frozen=True)
class Roster:
    sitters: tuple[Sitter, ...]
    host_id: int
    screen_host_id: int | None = None  # a host with no seat, who gets the controls back
    paused: bool = False  # by the party that the table belongs to


@dataclass(frozen=True)
class Setup:
    position: Position
    roster: Roster
    begun: bool = False  # play had begun: skip the ready check, and redeal
    strict: bool = False
    same_room: bool = False
    guided: bool = False
    rules: Rules[Position, Move] = RULES
    held: Hold = Hold.NONE  # why it was waiting to be resumed when its last owner stopped
    outs: Mapping[int, str] = field(default_factory=dict)  # why each seat that is out went out
    quiz: bool = False  # players pick a say-it card's words, instead of just passing it
    in_party: bool = False  # it has no host, starts by itself, and nobody can drop out
    practice: bool = False  # players are shown which card to pass
    matched_ms: int = UNKNOWN_MS  # the reaction that matched bots keep up with


@dataclass(frozen=True)
class FinishedHand:
    moves: list[Json]
    after: Position
    reactions_ms: dict[int, int] = field(default_factory=dict)  # with no coal or head start
    put_out_by: int | None = None  # the host who put a player out as a Scrooge


class Storage(Protocol):
    """Writes happen in order. If one fails, the table is dropped and `then` is never called."""

    def begin(self) -> None: ...
    def store(self, hand: FinishedHand, then: Callable[[], None]) -> None: ...
    def add_late_grab(self, seat: int, reaction_ms: int, counted_ms: int) -> None: ...
    def hold(self, why: Hold) -> None: ...
    def hand_over(self, seat: int) -> None: ...
    def hand_back(self) -> None: ...
