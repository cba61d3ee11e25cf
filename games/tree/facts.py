"""What the parts of a board show. These hold no models, so that their HTML can be kept."""

from typing import NamedTuple

from games.rules.tree import Cards, Event
from games.tree import log_entries


class Who(NamedTuple):
    number: int
    name: str
    avatar: str
    bot: bool
    away: bool
    resigned: bool
    to_play: bool
    mine: bool


class Standing(NamedTuple):
    who: Who
    vp: int
    cards: int


class Tracked(NamedTuple):
    """What everyone knows of a hand."""

    name: str
    avatar: str
    known: Cards
    unknown: int


class Offers(NamedTuple):
    """What this viewer can do under "This game"."""

    seat_links: bool
    holiday: bool
    steps: tuple[str, ...]


class Prods(NamedTuple):
    """How this viewer can hurry the person who is to play."""

    unreachable: bool
    telling_comes_first: bool
    may_nudge: bool
    nudged: bool
    may_call_stand_in: bool


class Logged(NamedTuple):
    """A move or a remark."""

    avatar: str
    remark: str = ""
    event: Event | None = None
    names: tuple[str, ...] = ()
    viewer: int | None = None
    stand_in: bool = False
    reward: Cards = ()

    @property
    def entry(self) -> log_entries.LogEntry | None:
        if self.event is None:
            return None
        return log_entries.describe(self.event, self.names, self.viewer, self.stand_in, self.reward)
