"""Forms for guests, addresses, codes and settings."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.mail.message import sanitize_address
from django.core.validators import EmailValidator
from django.utils.translation import gettext_lazy as _

from games.core.text import LONGEST_PASTE, one_line, plain_address
from games.players.locale import time_zones
from games.players.models import AVATARS, Player, Theme
from games.players.names import name_field, rename

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
REGIONS = (
    "Africa", "America", "Antarctica", "Arctic", "Asia",
    "Atlantic", "Australia", "Europe", "Indian", "Pacific",
)  # fmt: skip


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        # With type="email" a browser would refuse the stray spaces that are dropped here.
        widget = forms.TextInput({"inputmode": "email", "autocomplete": "email", **AS_TYPED})
        defaults: dict[str, Any] = {"label": _("E-mail address"), "widget": widget}
        super().__init__(max_length=254, **defaults | options)

    def to_python(self, value: object) -> str:
        typed = super().to_python(value) or ""
        return plain_address(typed) or one_line(typed)  # so that "?" is wrong, and not missing

    def validate(self, value: str) -> None:
        """Refuse what Django's validator lets by, but no mail can be addressed to."""
        super().validate(value)
        try:
            if value:
                value.rpartition("@")[0].encode("ascii")
                sanitize_address(value, "utf-8")
        except ValueError:
            raise forms.ValidationError(EmailValidator.message, "invalid") from None


class Form(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


class NameForm(Form):
    name = name_field()


class AddressForm(Form):
    email = AddressField()


class CodeForm(Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=LONGEST_PASTE,
        widget=forms.TextInput(
            {**AS_TYPED, "autocapitalize": "characters", "autocomplete": "one-time-code"}
        ),
    )

    def refuse(self) -> None:
        self.add_error("code", _("That code is wrong or too old. Check it, or ask for a new one."))


def _zone_choices(player: Player) -> list[tuple[str, Any]]:
    zones = {zone for zone in time_zones() if zone.partition("/")[0] in REGIONS}
    follow = str(_("Follow this device"))
    if not player.time_zone_chosen:
        follow = _("Follow this device (%(zone)s)") % {"zone": player.time_zone.replace("_", " ")}
    named = sorted(zones | {"UTC", player.time_zone})
    return [("", follow), *((zone, zone.replace("_", " ")) for zone in named)]


class SettingsForm(Form):
    name = name_field()
    avatar = forms.ChoiceField(label=_("Avatar"), choices=list(AVATARS.items()))
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Follow this device")), *settings.LANGUAGES],
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), required=False, help_text=_("For deadlines and quiet hours.")
    )
    theme = forms.ChoiceField(label=_("Theme"), required=False, choices=Theme.choices)
    on_leaderboards = forms.BooleanField(
        label=_("Show me on the site’s leaderboards"), required=False
    )

    def __init__(self, player: Player, data: Any = None) -> None:
        initial = {name: getattr(player, name) for name in self.base_fields}
        for name in ("language", "time_zone"):
            if not getattr(player, f"{name}_chosen"):
                initial[name] = ""
        super().__init__(data, initial=initial)
        self.player = player
        zone = self.fields["time_zone"]
        assert isinstance(zone, forms.ChoiceField)
        zone.choices = _zone_choices(player)
        if player.is_guest:  # the site's boards list only account holders
            del self.fields["on_leaderboards"]

    def save(self) -> None:
        values = dict(self.cleaned_data)
        typed = values.pop("name")
        if "name" in self.changed_data:
            rename(self.player, typed)
        for name in ("language", "time_zone"):
            values[f"{name}_chosen"] = bool(values[name])
            values[name] = values[name] or getattr(self.player, name)
        for name, value in values.items():
            setattr(self.player, name, value)
        self.player.save(update_fields=list(values))
