"""The moves of Christmas Tree, and how a record writes them."""

from dataclasses import dataclass

from games.rules.fields import Json, as_object, listed, one_of, whole
from games.rules.tree.cards import CARDS, ITEMS, SANTA, Cards, vp_for


@dataclass(frozen=True, slots=True)
class Set:
    item: str
    cards: int  # without the Santas
    santas: int = 0

    @property
    def size(self) -> int:
        return self.cards + self.santas

    @property
    def vp(self) -> int:
        return vp_for(self.size)

    @property
    def played(self) -> Cards:
        """The set's cards. Santas come last, because the first cards are the ones kept as VP."""
        return (self.item,) * self.cards + (SANTA,) * self.santas


@dataclass(frozen=True, slots=True)
class Take:
    seat: int
    row: int  # from 1
    pay: Cards = ()  # pay[0] goes into row 1

    def as_record(self) -> Json:
        return {"seat": self.seat, "do": "take", "row": self.row, "pay": list(self.pay)}


@dataclass(frozen=True, slots=True)
class Score:
    seat: int
    sets: tuple[Set, ...]

    @property
    def vp(self) -> int:
        return sum(played.vp for played in self.sets)

    def as_record(self) -> Json:
        sets = [{"item": s.item, "cards": s.cards, "santas": s.santas} for s in self.sets]
        return {"seat": self.seat, "do": "score", "sets": sets}


@dataclass(frozen=True, slots=True)
class Skip:
    seat: int

    def as_record(self) -> Json:
        return {"seat": self.seat, "do": "skip"}


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int

    def as_record(self) -> Json:
        return {"seat": self.seat, "do": "resign"}


Move = Take | Score | Skip | Resign


def parse_move(value: object) -> Move:
    data = as_object(value)
    do = one_of(data.get("do"), "do", ("take", "score", "skip", "resign"))
    seat = whole(data, "seat")
    if do == "take":
        pay = tuple(one_of(card, "pay", CARDS) for card in listed(data, "pay"))
        return Take(seat, whole(data, "row"), pay)
    if do == "score":
        return Score(seat, tuple(_parse_set(as_object(each)) for each in listed(data, "sets")))
    return Skip(seat) if do == "skip" else Resign(seat)


def _parse_set(data: Json) -> Set:
    return Set(one_of(data.get("item"), "item", ITEMS), whole(data, "cards"), whole(data, "santas"))
