import re
from typing import Any

from django import forms
from django.db.models import Value
from django.db.models.functions import Coalesce, Lower, NullIf
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.core.text import name_key, one_line
from games.parties.models import Guest, Party
from games.parties.returning import claimable
from games.parties.timetable import MINUTES
from games.players.models import NAME_LENGTH
from games.players.names import LineField

MOST_TEAMS = 12


class OptionsForm(forms.Form):
    minutes = forms.TypedChoiceField(
        label=_("How many minutes do you have?"),
        help_text=_("A round takes about three minutes."),
        choices=[(minutes, minutes) for minutes in MINUTES],
        coerce=int,
        initial=20,
        widget=forms.RadioSelect({"class": "segmented"}),
    )
    practice = forms.BooleanField(
        label=_("Begin with a practice hand"), initial=True, required=False
    )
    same_room = forms.BooleanField(label=_("We are in the same room"), initial=True, required=False)
    name = LineField(
        label=_("Name of the party (optional)"),
        max_length=40,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    teams = forms.CharField(
        label=_("Teams (optional)"),
        help_text=_("Put commas between their names. Each guest picks one."),
        max_length=1000,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )

    def __init__(self, data: Any, party: Party | None = None) -> None:
        initial = {}
        if party:
            initial = {name: getattr(party, name) for name in self.base_fields}
            initial["teams"] = ", ".join(team.name for team in party.teams.all())
        super().__init__(data, initial=initial, prefix="party", label_suffix="")

    def clean_teams(self) -> list[str]:
        typed = map(one_line, re.split("[,;\n\uff0c\u3001]", self.cleaned_data["teams"]))
        names = list({name_key(name): name for name in typed if name}.values())
        if len(names) == 1 or len(names) > MOST_TEAMS or any(len(n) > NAME_LENGTH for n in names):
            words = gettext("Name 2 to %(most)s teams, in up to %(letters)s letters each.")
            raise forms.ValidationError(words % {"most": MOST_TEAMS, "letters": NAME_LENGTH})
        return names


class TeamForm(forms.Form):
    """Asks for a team, if the party has any."""

    def __init__(self, party: Party, data: Any) -> None:
        super().__init__(data, label_suffix="")
        if party.teams.exists():
            self.fields["team"] = forms.ModelChoiceField(
                party.teams.all(),
                label=_("Your team"),
                widget=forms.RadioSelect,
                error_messages={"required": _("Pick your team.")},
            )


class ClaimForm(forms.Form):
    """The earlier guest whom a guest says they are. A namesake is chosen already."""

    def __init__(self, guest: Guest, data: Any, name: str = "") -> None:
        super().__init__(data, label_suffix="")
        earlier = claimable(guest).select_related("player")
        namesakes = (each for each in earlier if name_key(each.name) == name_key(name))
        self.fields["earlier"] = forms.ModelChoiceField(
            earlier.order_by(Lower(Coalesce(NullIf("alias", Value("")), "player__name"))),
            label=_("Which name did you play under?"),
            initial=next(namesakes, None),
            empty_label=_("Choose a guest"),
            error_messages={"invalid_choice": _("That guest is no longer at the party.")},
        )


class GuestForm(forms.Form):
    """The guest whom a host acts on."""

    name = LineField(max_length=NAME_LENGTH, required=False)

    def __init__(self, party: Party, data: Any) -> None:
        super().__init__(data)
        self.fields["guest"] = forms.ModelChoiceField(
            party.guests.filter(superseded=False).select_related("player"),
            error_messages={
                "required": _("Choose a guest first."),
                "invalid_choice": _("That guest is no longer at the party."),
            },
        )
