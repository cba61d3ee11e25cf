"""The moves of Christmas Rush, and how a record writes them."""

from dataclasses import dataclass

from games.rules.fields import Json, as_object, one_of, whole
from games.rules.rush.cards import CARDS, SPECIALS

REASONS = ("cheat", "scrooge", "left")


@dataclass(frozen=True, slots=True)
class Pass:
    seat: int
    card: str
    say: str | None = None

    def as_record(self) -> Json:
        said = {} if self.say is None else {"say": self.say}
        return {"seat": self.seat, "do": "pass", "card": self.card, **said}


@dataclass(frozen=True, slots=True)
class Grab:
    seat: int

    def as_record(self) -> Json:
        return {"seat": self.seat, "do": "grab"}


@dataclass(frozen=True, slots=True)
class Timeout:
    seat: int

    def as_record(self) -> Json:
        return {"seat": self.seat, "do": "timeout"}


@dataclass(frozen=True, slots=True)
class Out:
    seat: int
    why: str

    def as_record(self) -> Json:
        return {"seat": self.seat, "do": "out", "why": self.why}


@dataclass(frozen=True, slots=True)
class Redeal:
    def as_record(self) -> Json:
        return {"do": "redeal"}


Move = Pass | Grab | Timeout | Out | Redeal


def parse_move(value: object) -> Move:
    data = as_object(value)
    do = one_of(data.get("do"), "do", ("pass", "grab", "timeout", "out", "redeal"))
    if do == "redeal":
        return Redeal()
    seat = whole(data, "seat")
    if do == "pass":
        card, say = one_of(data.get("card"), "card", CARDS), data.get("say")
        return Pass(seat, card, say if card in SPECIALS and isinstance(say, str) else None)
    if do == "out":
        return Out(seat, one_of(data.get("why"), "why", REASONS))
    return Grab(seat) if do == "grab" else Timeout(seat)
