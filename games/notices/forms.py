from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.text import plain
from games.notices.carriers import chat, https, push
from games.notices.models import Carrier, Event, Preferences

LARGEST_ID = 2**63 - 1
TIMING = ("digest", "digest_at", "quiet", "quiet_from", "quiet_until", "tell_while_playing")


def _time_field(label: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=label, widget=widget, input_formats=["%H:%M", "%H:%M:%S"])


class PreferencesForm(forms.Form):
    """Notice settings. It has a field of wanted events for each of `carriers`, and no others."""

    digest = forms.BooleanField(required=False)
    digest_at = _time_field(_("Time of the daily digest"))
    quiet = forms.BooleanField(label=_("Keep quiet hours"), required=False)
    quiet_from = _time_field(_("Quiet from"))
    quiet_until = _time_field(_("Quiet until"))
    tell_while_playing = forms.BooleanField(
        label=_("Still tell me if I was playing in the last half hour"), required=False
    )

    def __init__(self, preferences: Preferences, carriers: list[Carrier], data: Any = None) -> None:
        initial = {name: getattr(preferences, name) for name in TIMING}
        for carrier in carriers:
            initial[carrier.value] = [e for e in Event.values if preferences.wants(carrier, e)]
        super().__init__(data, initial=initial, label_suffix="")
        self.preferences = preferences
        # Skip a carrier added since the page was rendered: it had no boxes, so all would be muted.
        self.carriers = [c for c in carriers if data is None or c in data.getlist("shown")]
        for carrier in self.carriers:
            self.fields[carrier.value] = forms.MultipleChoiceField(
                choices=Event.choices, required=False
            )

    def rows(self) -> list[tuple[Event, list[tuple[Carrier, bool]]]]:
        return [
            (event, [(each, event in self[each.value].value()) for each in self.carriers])
            for event in Event
        ]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        start = values.get("quiet_from")
        if values["quiet"] and start is not None and start == values.get("quiet_until"):
            self.add_error("quiet_until", _("Quiet hours cannot begin and end at one time."))
        return values

    def save(self) -> None:
        muted = dict(self.preferences.muted)
        for carrier in self.carriers:
            muted[carrier.value] = [e for e in Event.values if e not in self.cleaned_data[carrier]]
        chosen = {name: self.cleaned_data[name] for name in TIMING}
        Preferences.objects.update_or_create(
            player=self.preferences.player, defaults={"muted": muted, **chosen}
        )


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook address"),
        max_length=https.LONGEST_ADDRESS,
        help_text=_("Make an incoming webhook in your channel’s settings, and paste its address."),
        widget=forms.TextInput(
            {"inputmode": "url", "autocomplete": "off", "autocapitalize": "none"}
        ),
    )

    def clean_url(self) -> str:
        url = plain(self.cleaned_data["url"]).strip("<>()\"'.,")
        if not chat.is_webhook(url):
            raise forms.ValidationError(
                _("That is not a webhook address. Copy all of it from Discord or Slack.")
            )
        return url


class SubscriptionForm(forms.Form):
    """A subscription from a browser's `PushManager`."""

    endpoint = forms.CharField(max_length=https.LONGEST_ADDRESS)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors or not push.are_browser_keys(values["p256dh"], values["auth"]):
            raise forms.ValidationError(_("This browser could not set up push. Please try again."))
        if not https.is_allowed(values["endpoint"], push.HOSTS):
            raise forms.ValidationError(
                _("This site may not use your browser’s push service. Try another browser.")
            )
        return values

    @property
    def keys(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("p256dh", "auth")}


class ReadForm(forms.Form):
    """`upto` is the latest notice that the page knew of, so that newer ones stay unread."""

    upto = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    path = forms.CharField(max_length=200, required=False)
