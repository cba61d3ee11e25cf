from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.locale import time_zones
from games.players.names import LineField, name_field


class NewCircleForm(forms.Form):
    circle_name = LineField(
        label=_("Name of the circle"),
        max_length=40,
        error_messages={"required": _("Type a name for the circle.")},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )

    def __init__(self, *args: Any, ask_name: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        if ask_name:
            self.fields["name"] = name_field()


class CircleForm(NewCircleForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Each season ends at midnight on New Year’s Eve in this zone."),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
    )


class JoinForm(forms.Form):
    name = name_field()
