"""Names and other short text that players type."""

import unicodedata

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.models import NAME_LENGTH, Player
from games.players.signals import player_renamed

# These count as letters or symbols, yet draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Bidirectional controls, which could reverse the text around them.
OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def one_line(text: str) -> str:
    """`text` without control characters or odd spacing; empty if it would look blank."""
    spaced = " ".join(text.split())
    kept = "".join(
        char
        for char in spaced
        if char not in OVERRIDES and unicodedata.category(char) not in ("Cc", "Cs")
    )
    visible = any(unicodedata.category(char)[0] in "LNPS" and char not in BLANKS for char in kept)
    return kept.strip() if visible else ""


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return one_line(super().to_python(value) or "")


def name_field() -> LineField:
    return LineField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        error_messages={"required": _("Type a name, so that the others know who you are.")},
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
    )


def rename(player: Player, name: str) -> None:
    player.name, player.named = name, True
    player.save(update_fields=["name", "named"])
    player_renamed.send(Player, player=player)
