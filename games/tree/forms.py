from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.rules.tree import RULES
from games.tables.kinds import OptionsForm
from games.tree.holidays import ALLOWANCE
from games.tree.paces import BY_DATE, DAILY, PACES


def _pace_choices() -> list[tuple[str, str]]:
    label = "<span><strong>{}</strong> <small>{}</small></span>"
    return [(pace.key, format_html(label, pace.name, pace.lasts)) for pace in PACES.values()]


def _likely_date() -> date:
    """Christmas Eve in the run-up to it, and otherwise a fortnight from now."""
    today = timezone.localdate()
    eve = date(today.year, 12, 24)
    return eve if 0 < (eve - today).days <= 60 else today + timedelta(days=14)


class TreeOptions(OptionsForm):
    IMPLIED = ("zone", "ladder")

    pace = forms.ChoiceField(
        label=_("Pace"),
        help_text=_(
            "A game is about 30 turns in all. If time runs out, a stand-in plays that turn."
        ),
        choices=_pace_choices,
        initial=DAILY.key,
        widget=forms.RadioSelect(attrs={"class": "choices"}),
    )
    finish_by = forms.DateField(
        label=_("The date to finish by"),
        help_text=_("Only for “Finish by a date”."),
        required=False,
        initial=_likely_date,
        widget=forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
    )
    option = forms.TypedChoiceField(
        label=_("Target"),
        help_text=_(
            "The victory points (VP) that start the last round. "
            "The usual target is 15, 12, 9 or 7, for 2, 3, 4 or 5 players."
        ),
        choices=[("", _("The usual")), *((vp, str(vp)) for vp in RULES.option_range)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    tracker = forms.BooleanField(
        label=_("Card tracker"),
        help_text=_("Shows everyone the cards that public moves prove each player holds."),
        initial=True,
        required=False,
    )

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("pace") == BY_DATE.key and "finish_by" not in self.errors:
            today = timezone.localdate()
            if not chosen["finish_by"] or not 0 <= (chosen["finish_by"] - today).days <= 366:
                self.add_error("finish_by", _("Choose a date between today and a year from now."))

    def settings(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        settings = {"pace": chosen["pace"], "tracker": chosen["tracker"]}
        if chosen["pace"] == BY_DATE.key:
            settings["finish_by"] = chosen["finish_by"].isoformat()
            # The day ends where it was chosen, whoever is host by then.
            zone = self.initial.get("finish_by") == settings["finish_by"] and self.initial.get(
                "zone"
            )
            settings["zone"] = zone or timezone.get_current_timezone_name()
        return settings


class HolidayForm(forms.Form):
    days = forms.IntegerField(
        label=_("For how many days?"),
        help_text=_("Come back early, and you keep the days that you did not use."),
        min_value=1,
        max_value=ALLOWANCE.days,
    )

    def length(self) -> timedelta:
        return timedelta(days=self.cleaned_data["days"])
