"""One attempt to send: the lease that excludes other workers, and the fields to store after it."""

import logging
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from games.notices.carriers.message import UndeliveredError
from games.notices.models import Attempts, State, Trouble
from games.notices.reach import BROKEN_AFTER
from games.notices.routes import UNTROUBLED

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=90)  # twice the time after which a carrier gives up
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)


def new_lease() -> dict[str, object]:
    return {"lease": secrets.token_hex(16), "next_try_at": timezone.now() + LEASE}


def try_send(what: Attempts, send: Callable[[], State]) -> State | UndeliveredError:
    """Call `send`, returning any error. It waits on the network, so call it in no transaction."""
    try:
        return send()
    except UndeliveredError as error:
        logger.warning("Could not send %s %s: %s", what._meta.model_name, what.pk, error)
        return error
    except Exception as error:
        logger.exception("Could not send %s %s", what._meta.model_name, what.pk)
        return UndeliveredError(Trouble.FAULT, type(error).__name__)


def success() -> dict[str, object]:
    return {"lease": "", "next_try_at": None, "sent_at": timezone.now(), **UNTROUBLED}


def trouble(error: UndeliveredError) -> dict[str, object]:
    return {"failed_at": timezone.now(), "trouble": error.trouble, "detail": error.detail}


def failure(what: Attempts, error: UndeliveredError) -> dict[str, object]:
    backoff = FIRST_RETRY * 2 ** min(what.failures, 20)
    wait = min(max(backoff, error.retry_after), LONGEST_RETRY)
    return {
        "lease": "",
        "next_try_at": timezone.now() + wait,
        # Nothing retries a permanent failure, so it must count as broken at once.
        "failures": max(what.failures + 1, BROKEN_AFTER if error.permanent else 0),
        **trouble(error),
    }
