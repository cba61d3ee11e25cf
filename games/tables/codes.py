"""The short codes that people read out and type."""

import secrets

from games.core.text import plain_code
from games.tables.models import Game

# No vowels, so that no code spells a word; and nothing that looks like a digit.
LETTERS = "CDFHJKMNPRTVWX"
LENGTH = 5


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def find(typed: str) -> Game | None:
    """The game with this code, or its latest rematch: people keep using the first code they saw."""
    code = plain_code(typed, LETTERS, LENGTH)
    game = Game.objects.filter(code=code).first() if code else None
    while game and (rematch := Game.objects.filter(rematch_of=game).first()):
        game = rematch
    return game
