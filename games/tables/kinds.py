"""What a game's app gives the code that opens, starts and closes tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise

from games.tables.models import Game, Seat


class OptionsForm(forms.Form):
    """The host's choices. Every field needs an `initial`, or must not be required.

    A field named `option` fills `Game.option`. The others go to `Game.settings`.
    """

    def settings(self) -> dict[str, Any]:
        """The valid form's settings, as JSON."""
        return {name: value for name, value in self.cleaned_data.items() if name != "option"}


@dataclass(frozen=True)
class GameKind:
    options_form: type[OptionsForm]
    describe: Callable[[Game], list[str]]  # the options, as a few short phrases
    bots: Mapping[str, str | Promise]  # each level and what it is called, gentlest first
    solo_bots: tuple[str, ...]  # the levels that "play now" seats
    solo_settings: Mapping[str, Any]
    page: Callable[[HttpRequest, Game], HttpResponse]  # for a game that has started
    # These three are called in a transaction that has locked the game.
    begin: Callable[[Game], None]  # it has just started: its seats are drawn
    leave: Callable[[Game, Seat], None]  # this seat's player is deleted or banned
    close: Callable[[Game], None]  # the operator ends it without a result
    # Templates for the lobby, given `game`, `my_seat` and `is_host`; the second also `seat`.
    lobby_template: str = ""
    lobby_seat_template: str = ""
    screen_route: str = ""  # the name of its big-screen page, if it has one
