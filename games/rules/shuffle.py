"""The shuffle that anyone can repeat from a game's seed."""

from collections.abc import Iterable, Sequence
from hashlib import sha256


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def commitment(seed: str) -> str:
    """What players see until the seed itself may be shown."""
    return _digest(seed)


def shuffle(cards: Iterable[str], order: Sequence[str], seed: str, number: int) -> tuple[str, ...]:
    """Do shuffle `number` of `cards`, whose printed order is `order`. The top card comes first."""
    printed = sorted(cards, key=order.index)
    places = sorted(range(len(printed)), key=lambda place: _digest(f"{seed}:{number}:{place}"))
    return tuple(printed[place] for place in places)
