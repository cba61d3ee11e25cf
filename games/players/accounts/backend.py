"""Checking passwords, for the site and its admin alike."""

import unicodedata
from collections.abc import Callable
from typing import Any, TypeVar

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from games.core.text import plain_address
from games.players.guesses import guess

T = TypeVar("T")
MOST_AT_AN_ADDRESS = 12  # accounts tried per e-mail address; each costs a password hash


def guess_password(request: HttpRequest | None, login: str, attempt: Callable[[], T]) -> T:
    return guess(request, f"password {plain_address(login)}", attempt)


def users_called(login: str) -> list[User]:
    """The account with this username, or else those at this e-mail address."""
    username = unicodedata.normalize("NFKC", login).strip()
    named = list(User.objects.filter(username__iexact=username).order_by("pk"))
    if named or "@" not in username:
        return [user for user in named if user.username == username] or named
    at_address = User.objects.filter(email__iexact=plain_address(login))
    return list(at_address.order_by("pk")[:MOST_AT_AN_ADDRESS])


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        login, password = credentials.get("username"), credentials.get("password")
        if not login or not password:
            return None
        return guess_password(request, login, lambda: self._owner(login, password))

    def _owner(self, login: str, password: str) -> User | None:
        users = users_called(login)
        if not users:
            self._mitigate_timing_attack(password)
        # People who share both an e-mail address and a password must sign in by username.
        owners = [user for user in users if self._check_password(user, password)]
        return owners[0] if len(owners) == 1 else None
