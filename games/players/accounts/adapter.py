"""Makes allauth sign people in to a `Device`, where it would use a session."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.models import User, update_last_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games.players import devices
from games.players.access import next_url
from games.players.locale import browser_preferences
from games.players.models import NAME_LENGTH, Player
from games.players.visitors import may_start_alone


def player_of(request: HttpRequest, user: User) -> Player:
    """The user's player. One is created if there is none, as after `createsuperuser`."""
    fields = {"name": user.username[:NAME_LENGTH], **browser_preferences(request)}
    return Player.objects.get_or_create(user=user, defaults=fields)[0]


def is_barred(user: User) -> bool:
    return not user.is_active or Player.objects.filter(user=user, banned=True).exists()


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That username and password do not go together."),
        "username_taken": _("Someone has that username already. Try another."),
        "enter_current_password": _("That is not your current password."),
    }

    def is_ajax(self, request: HttpRequest) -> bool:
        return False  # nothing here reads allauth's JSON

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_start_alone(request)

    def get_login_stages(self) -> list[str]:
        return []

    def pre_login(self, request: HttpRequest, user: User, **_login: Any) -> HttpResponse | None:
        if is_barred(user):
            return render(request, "account/account_inactive.html", status=403)
        return None

    def login(self, request: HttpRequest, user: User) -> None:
        """Start a Django session only for staff, because only the admin site uses it."""
        if user.is_staff:
            super().login(request, user)
        else:
            update_last_login(User, user)

    def post_login(self, request: HttpRequest, user: User, **login: Any) -> HttpResponse:
        player = player_of(request, user)
        if not login["signup"]:
            return devices.welcome_back(request, player, next_url(request))
        return devices.welcome_new(request, player, next_url(request))
