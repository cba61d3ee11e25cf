"""Checking passwords, for the site and its admin alike."""

from collections.abc import Callable
from typing import Any, TypeVar

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.models import User
from django.db.models import Case, F, Q, When
from django.http import HttpRequest

from games.core.text import name_key, plain, plain_address
from games.players.guesses import guess

T = TypeVar("T")
MOST_AT_AN_ADDRESS = 12  # accounts tried per e-mail address; each costs a password hash


def guess_password(request: HttpRequest | None, login: str, attempt: Callable[[], T]) -> T:
    return guess(request, f"password {name_key(plain_address(login))}", attempt)


def users_named(username: str) -> list[User]:
    """The accounts whose usernames are drawn like this one. Older sites may have several."""
    key = name_key(username)
    # SQLite and PostgreSQL agree about case only in ASCII, so Python compares all other names.
    possible = User.objects.filter(Q(username__iexact=key) | Q(username__regex="[^ -~]"))
    alike = [pk for pk, name in possible.values_list("pk", "username") if name_key(name) == key]
    return list(User.objects.filter(pk__in=alike).order_by("pk"))


def users_called(login: str) -> list[User]:
    """The account with this username, or else those at this e-mail address, likeliest first.

    `User.email` is whatever was typed at sign-up, so it only names an account: nothing is mailed to
    it. Those who have confirmed the address come first, so that strangers cannot crowd them out.
    """
    named = users_named(login)
    if named or "@" not in plain(login):
        return [user for user in named if user.username == plain(login)] or named
    address = plain_address(login)
    confirmed_first = Case(When(player__email=address, then=0), default=1)
    at_address = User.objects.filter(email__iexact=address)
    return list(at_address.order_by(confirmed_first, F("last_login").desc(nulls_last=True), "pk"))


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        login, password = credentials.get("username"), credentials.get("password")
        if not login or not password:
            return None
        return guess_password(request, login, lambda: self._owner(login, password))

    def _owner(self, login: str, password: str) -> User | None:
        users = users_called(login)[:MOST_AT_AN_ADDRESS]
        if not users:
            self._mitigate_timing_attack(password)
        # People who share both an e-mail address and a password must sign in by username.
        owners = [user for user in users if self._check_password(user, password)]
        return owners[0] if len(owners) == 1 else None
