"""The messages and interfaces between a socket and its table. All can be relayed through Redis."""

import json
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

MAX_MESSAGE = 512  # characters


class Close(IntEnum):
    RETRY = 4000
    RESTARTING = 4001
    RELOAD = 4002  # the game has ended, or the visitor is now someone else
    MALFORMED = 4400
    CROWDED = 4409
    TOO_OFTEN = 4429
    TROUBLE = 4500


class Viewer(NamedTuple):
    seat: int | None
    player_id: int | None
    language: str
    screen: bool = False


class ToClient(Protocol):
    """A table's handle on one socket. Neither method blocks or calls back into the table."""

    def send(self, frame: str) -> None: ...
    def close(self, code: int) -> None: ...


class ToTable(Protocol):
    """A socket's handle on its table."""

    def receive(self, text: str) -> None: ...
    def disconnect(self) -> None: ...


@dataclass(slots=True)
class Tap:
    n: int  # a sequence number per socket, so that a repeated message can be ignored
    do: str
    deal: int = -1
    turn: int = -1  # how many cards the sender had passed in this hand
    slot: int = -1
    seat: int = -1
    ms: int = -1  # from drawing the signal to the tap, if it had been drawn
    say: str = ""


def parse(text: str) -> Tap | None:
    try:
        fields = json.loads(text)
        tap = Tap(**fields)
    except (ValueError, TypeError, RecursionError):
        return None
    for name, value in fields.items():
        if type(value) is not (str if name in ("do", "say") else int):
            return None
    return tap
