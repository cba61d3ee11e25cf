from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.tree import RULES
from games.tree.ladder.levels import LEVELS


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        choices=[(number, number) for number in LEVELS],
        coerce=int,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose a level.")),
    )
    opponents = forms.TypedChoiceField(
        label=_("Opponents"),
        choices=[(seats - 1, seats - 1) for seats in RULES.seats],
        coerce=int,
        initial=1,
        required=False,
        widget=forms.RadioSelect({"class": "segmented"}),
    )
    after = forms.SlugField(required=False)  # the game whose result offered this one
