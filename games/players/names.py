"""Names and other short text that players type."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.text import one_line
from games.players.models import NAME_LENGTH, Player
from games.players.signals import player_renamed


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
