"""The shuffle that anyone can repeat from a game's seed."""

from collections.abc import Iterable, Sequence
from hashlib import sha256


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def commitment(seed: str) -> str:
    """The seed's hash. It is shown during a game, to prove later that the seed did not change."""
    return _digest(seed)


def shuffle(cards: Iterable[str], order: Sequence[str], seed: str, number: int) -> tuple[str, ...]:
    """The game's `number`th shuffle, top card first. `cards` are first sorted as in `order`."""
    printed = sorted(cards, key=order.index)
    places = sorted(range(len(printed)), key=lambda place: _digest(f"{seed}:{number}:{place}"))
    return tuple(printed[place] for place in places)
