from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.replays import uploads
from games.replays.models import Upload
from games.rules.errors import IllegalMoveError, RulesError


class UploadForm(forms.Form):
    record = forms.FileField(
        label=_("The record (a .json file)"),
        allow_empty_file=True,  # the record parser gives a clearer error for an empty file
        error_messages={"required": _("Choose a file first.")},
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

    def save(self) -> Upload | None:
        """The upload, or None if the form now has an error that says why not."""
        if not self.is_valid():
            return None
        try:
            return uploads.keep(self.cleaned_data["record"].read(uploads.MOST_BYTES + 1))
        except RulesError as error:
            self.add_error("record", _explain(error))
            return None


def _explain(error: RulesError) -> str:
    cause = gettext(error.template) % error.values
    if isinstance(error, IllegalMoveError):
        words = gettext("Move %(number)s breaks the rules: %(cause)s.")
        return words % {"number": error.number, "cause": cause}
    return gettext("This file cannot be shown: %(cause)s.") % {"cause": cause}
