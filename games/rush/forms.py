"""The options that the host of a game of Rush may choose."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.rules.rush import FOR_POINTS, RULES
from games.tables.kinds import OptionsForm
from games.tables.models import Game

BOTS = {"gentle": _("Gentle"), "steady": _("Steady"), "quick": _("Quick")}
HEAD_STARTS_MS = (0, 150, 300, 500, 1000, 2000)
HANDS = FOR_POINTS.default_option(0)
DEFAULT_SETTINGS = {"quiz": False}  # for a game that is opened without the form


def has_quiz(settings: Mapping[str, Any]) -> bool:
    """Whether players must pick a say-it card's words.

    Games from before this was an option have the quiz unless they are played in one room.
    """
    return bool(settings.get("quiz", not settings.get("same_room")))


class RushOptions(OptionsForm):
    class Media:
        js = [forms.Script("rush/options.js", type="module")]

    rules_version = forms.TypedChoiceField(
        label=_("How to win"),
        choices=[(RULES.version, _("Knockout")), (FOR_POINTS.version, _("For points"))],
        coerce=int,
        initial=RULES.version,
        required=False,
        widget=forms.RadioSelect({"class": "segmented"}),
    )
    option = forms.TypedChoiceField(
        label=_("Lives"),
        help_text=_("With more lives, nobody is out after the first hand."),
        choices=[(lives, lives) for lives in RULES.option_range],
        coerce=int,
        initial=1,
        required=False,
        widget=forms.RadioSelect({"class": "segmented"}),
    )
    hands = forms.TypedChoiceField(
        label=_("Number of hands"),
        help_text=_("Nobody is knocked out. Tokens give 3, 2 or 1 points, and most points wins."),
        choices=[(hands, hands) for hands in FOR_POINTS.option_range],
        coerce=int,
        initial=HANDS,
        required=False,
    )
    same_room = forms.BooleanField(
        label=_("We are in the same room"),
        help_text=_("You shout a picture card’s words yourselves, and the phones keep quiet."),
        required=False,
    )
    quiz = forms.BooleanField(
        label=_("Quiz"),
        help_text=_("To pass a picture card, pick its words from a list. Players need to read."),
        required=False,
    )
    strict = forms.BooleanField(
        label=_("Strict"),
        help_text=_("As printed: one early grab is cheating. Otherwise it takes three in a hand."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.initial:  # of a table that is open already
            self.initial = {**self.initial, "quiz": has_quiz(self.initial)}
        if self.initial.get("rules_version") == FOR_POINTS.version:
            self.initial["hands"] = self.initial.pop("option", HANDS)

    def clean(self) -> dict[str, Any]:
        """`Game.option` holds the lives or the hands, whichever the chosen rules count."""
        chosen = self.cleaned_data
        hands = chosen.pop("hands", None)
        chosen["rules_version"] = chosen.get("rules_version") or RULES.version
        if chosen["rules_version"] == FOR_POINTS.version:
            chosen["option"] = hands
        return chosen


def describe(game: Game) -> list[str]:
    count = game.option or game.rules.default_option(0)
    if game.has_points:
        hands = ngettext("%(count)s hand", "%(count)s hands", count)
        phrases = [gettext("For points"), hands % {"count": count}]
    else:
        phrases = [ngettext("%(count)s life", "%(count)s lives", count) % {"count": count}]
    if game.settings.get("same_room"):
        phrases.append(gettext("Same room"))
    if has_quiz(game.settings):
        phrases.append(gettext("Quiz"))
    if game.settings.get("strict"):
        phrases.append(gettext("Strict"))
    return phrases


class HeadStartForm(forms.Form):
    ms = forms.TypedChoiceField(choices=[(ms, ms) for ms in HEAD_STARTS_MS], coerce=int)
