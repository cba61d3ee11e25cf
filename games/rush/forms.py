"""The options that the host of a game of Rush may choose."""

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.rules.rush import RULES
from games.tables.kinds import OptionsForm
from games.tables.models import Game

BOTS = {"gentle": _("Gentle"), "steady": _("Steady"), "quick": _("Quick")}
HEAD_STARTS_MS = (0, 150, 300, 500, 1000, 2000)


class RushOptions(OptionsForm):
    option = forms.TypedChoiceField(
        label=_("Lives"),
        help_text=_("With more lives, nobody is out after the first hand."),
        choices=[(lives, lives) for lives in RULES.option_range],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect({"class": "segmented"}),
    )
    same_room = forms.BooleanField(
        label=_("We are in the same room"),
        help_text=_("Shout a card’s words aloud, instead of picking them on the phone."),
        required=False,
    )
    strict = forms.BooleanField(
        label=_("Strict"),
        help_text=_("As printed: one early grab is cheating. Otherwise it takes three in a hand."),
        required=False,
    )


def describe(game: Game) -> list[str]:
    lives = game.option or 1
    phrases = [ngettext("%(count)s life", "%(count)s lives", lives) % {"count": lives}]
    if game.settings.get("same_room"):
        phrases.append(gettext("Same room"))
    if game.settings.get("strict"):
        phrases.append(gettext("Strict"))
    return phrases


class HeadStartForm(forms.Form):
    ms = forms.TypedChoiceField(choices=[(ms, ms) for ms in HEAD_STARTS_MS], coerce=int)
