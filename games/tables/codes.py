"""The short codes that people read out and type."""

import secrets

from games.core.text import plain_code
from games.tables.models import Game

# No vowels, so that no code spells a word; and nothing that looks like a digit.
LETTERS = "CDFHJKMNPRTVWX"
LENGTH = 5
LONG_LENGTH = 6  # of a party's code, which many more people mistype


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def could_be_a_tables(code: str) -> bool:
    return len(code) == LENGTH and set(code) <= set(LETTERS)


def find(typed: str) -> Game | None:
    """The game with this code, or its latest rematch: people keep using the first code they saw."""
    code = plain_code(typed, LETTERS, LENGTH)
    game = Game.objects.filter(code=code).first() if code else None
    while game and (rematch := Game.objects.filter(rematch_of=game).first()):
        game = rematch
    return game
