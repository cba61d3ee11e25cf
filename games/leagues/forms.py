from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.leagues.timetable import LONGEST_LEAGUE, SHORTEST_LEAGUE

SIGN_UP = timedelta(days=2)
USUAL_LEAGUE = timedelta(weeks=4)
RUN_UP = timedelta(days=60)


def _likely_first_day() -> date:
    return timezone.localdate() + SIGN_UP


def _likely_last_day() -> date:
    """Christmas Eve in the run-up to it, if a league still fits. Otherwise four weeks."""
    first = _likely_first_day()
    eve = date(first.year, 12, 24)
    return eve if SHORTEST_LEAGUE <= eve - first <= RUN_UP else first + USUAL_LEAGUE


def _day_field(**options: Any) -> forms.DateField:
    return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class DaysForm(forms.Form):
    last_day = _day_field(
        label=_("Last day"),
        help_text=_("The champion is known by that evening. Three weeks or more is comfortable."),
        initial=_likely_last_day,
    )
    first_day = _day_field(
        label=_("First day"),
        help_text=_("Sign-up closes that morning. You can start sooner if everyone is in."),
        initial=_likely_first_day,
    )

    def clean(self) -> None:
        if self.errors:
            return
        today = timezone.localdate()
        first, last = self.cleaned_data["first_day"], self.cleaned_data["last_day"]
        for name, day in (("first_day", first), ("last_day", last)):
            if not timedelta() < day - today <= LONGEST_LEAGUE:
                self.add_error(name, _("Choose a day between tomorrow and a year from now."))
        if not self.errors and last - first < SHORTEST_LEAGUE:
            words = _(
                "That is too near for a round and a final. "
                "With this first day, the last day can be %(day)s or later."
            )
            day = date_format(first + SHORTEST_LEAGUE, "MONTH_DAY_FORMAT")
            self.add_error("last_day", words % {"day": day})
