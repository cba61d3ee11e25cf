"""The character who plays at each level."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots.tree import LADDER
from games.tables.characters import Character

# Each style describes its bot in games.bots.tree.ladder, so the two change together.
_CHARACTERS = (
    Character(
        pgettext_lazy("bot", "Crumb"),
        "gingerbread",
        "robin",
        _("Likes cheap rows, and scores every set at once."),
    ),
    Character(
        pgettext_lazy("bot", "Flurry"),
        "snowman",
        "penguin",
        _("Grabs big rows, and scores every set at once."),
    ),
    Character(
        pgettext_lazy("bot", "Clover"), "donkey", "mouse", _("Hoards cards for one big score.")
    ),
    Character(
        pgettext_lazy("bot", "Pip"), "elf", "hare", _("Collects well, but often scores too early.")
    ),
    Character(
        pgettext_lazy("bot", "Major"),
        "nutcracker",
        "hedgehog",
        _("Waits for good sets, but often overlooks your cards."),
    ),
    Character(
        pgettext_lazy("bot", "Stella"),
        "angel",
        "owl",
        _("Watches your cards, but now and then scores too early."),
    ),
    Character(
        pgettext_lazy("bot", "Frost"), "frost", "seal", _("Counts the cards, and pays with care.")
    ),
    Character(
        pgettext_lazy("bot", "Mrs Claus"),
        "mrs-claus",
        "fox",
        _("Counts the cards, and plans ahead."),
    ),
)


class Level(NamedTuple):
    number: int
    bot: str
    character: Character


LEVELS = {
    number: Level(number, bot, character)
    for number, (bot, character) in enumerate(zip(LADDER, _CHARACTERS, strict=True), 1)
}
BOTTOM, TOP = min(LEVELS), max(LEVELS)
