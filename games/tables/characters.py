"""Bots that are always the same somebody, with their own name and face."""

from typing import NamedTuple

from django.utils.functional import Promise

# For a bot that is no character, or whose character is at the table already.
BOT_NAMES = (
    "Jingle", "Tinsel", "Pudding", "Nutmeg", "Bauble", "Cocoa",
    "Sprout", "Cracker", "Ginger", "Twinkle", "Mitten", "Clove",
)  # fmt: skip


class Character(NamedTuple):
    name: str | Promise
    face: str  # the id of a picture in site/characters.svg
    avatar: str  # gives it its colour, unless another seat has that one
    style: str | Promise  # a few words on how it plays


CHARACTERS: dict[str, Character] = {}  # by bot level; filled by `kinds.register`


def face_of(level: str) -> str:
    """Empty for a person, and for a bot that is no character."""
    return CHARACTERS[level].face if level in CHARACTERS else ""
