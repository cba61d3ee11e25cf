"""allauth's forms, with the site's own labels and help texts."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.addresses import client_address
from games.core.text import plain
from games.limits.rates import NEW_PLAYERS
from games.players import codes
from games.players.accounts.backend import users_named
from games.players.forms import AS_TYPED, AddressField, Form
from games.players.models import Player
from games.players.names import name_field, rename
from games.players.visitors import new_player

PASSWORD_HELP = _("At least 8 characters, and not a common one.")
ADDRESS_MISMATCH = _(
    "That e-mail address and password do not go together. "
    "If you share the address with others, sign in with your username."
)


class UsernameField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "username", **AS_TYPED})

    def to_python(self, value: object) -> str:
        return plain(super().to_python(value) or "")


def login_field() -> forms.CharField:
    return UsernameField(label=_("Username or e-mail address"), max_length=254)


class Reworded(Form):
    words: dict[str, tuple[Any, Any]] = {}  # each field's label and help

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, (label, help_text) in self.words.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)


class SignInForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    words = {"password": (_("Password"), "")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["login"] = login_field()

    def clean(self) -> Any:
        try:
            return super().clean()
        except forms.ValidationError:
            if "@" not in self.cleaned_data["login"]:
                raise
            raise forms.ValidationError(ADDRESS_MISMATCH) from None


class SignUpForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    """Creates an account. If a `guest` is given, they get the account and keep their games."""

    words = {
        "password1": (_("Password"), PASSWORD_HELP),
        "password2": (_("Password, once more"), ""),
    }

    def __init__(self, *args: Any, guest: Player | None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.guest = guest
        self.fields["name"] = name_field()
        self.fields["name"].help_text = _("What the other players see.")
        self.fields["username"] = UsernameField(
            label=_("Username"),
            help_text=_("For signing in. Letters and digits, with no spaces."),
            max_length=150,
        )
        self.fields["email"] = AddressField(
            label=_("E-mail address (optional)"),
            help_text=_("For notices, and in case you forget your password."),
            required=False,
        )
        self.order_fields(["name", "username", "password1", "password2", "email"])
        if guest:
            self.initial.update(name=guest.name if guest.named else "", email=guest.email)

    def clean_username(self) -> str:
        username: str = super().clean_username()
        # A username that is someone's e-mail address would stop them from signing in with it.
        if "@" in username:
            raise forms.ValidationError(_("Choose a username without an @."))
        if users_named(username):
            raise get_adapter().validation_error("username_taken")
        return username

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"])

    def save(self, request: HttpRequest) -> User:
        NEW_PLAYERS.spend(client_address(request))
        # Hash before the transaction: it is slow, and on SQLite a transaction blocks every move.
        return self._create(request, make_password(self.cleaned_data["password1"]))

    @transaction.atomic
    def _create(self, request: HttpRequest, hashed: str) -> User:
        given = self.cleaned_data
        player = self.guest or new_player(request, given["name"])
        player.user = User.objects.create(
            username=given["username"], email=player.email or given["email"], password=hashed
        )
        player.save(update_fields=["user"])
        rename(player, given["name"])
        if given["email"] not in ("", player.email):
            codes.send_confirmation(request, player, given["email"])
        return player.user


NEW_PASSWORD = {
    "password1": (_("New password"), PASSWORD_HELP),
    "password2": (_("New password, once more"), ""),
}


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    words = {"oldpassword": (_("Current password"), ""), **NEW_PASSWORD}


class NewPasswordForm(Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    words = NEW_PASSWORD


class ForgottenForm(Form):
    login = login_field()
