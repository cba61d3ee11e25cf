"""The limit on guessing passwords and codes."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from games.core.addresses import client_address
from games.limits.rates import WRONG_SIGN_INS, WRONG_SIGN_INS_FROM, count_failure

T = TypeVar("T")


def guess(request: HttpRequest | None, at: str, attempt: Callable[[], T]) -> T:
    """Call `attempt` to check a secret, or raise TooOftenError after too many wrong guesses."""
    limits = [(WRONG_SIGN_INS, at)]
    if request:
        limits.append((WRONG_SIGN_INS_FROM, client_address(request)))
    return count_failure(attempt, *limits)
