"""Every rate limit of the site. docs/hosting/settings.md lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from typing import TypeVar

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.limits.models import Tally

T = TypeVar("T")


class TooOftenError(Exception):
    """Left uncaught in a view, this becomes a 429 page that says how long to wait."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    window: timedelta

    def check(self, who: object) -> None:
        """Raise TooOftenError if `who` has used up the limit. This call is not counted."""
        now = timezone.now()
        full = Tally.objects.filter(key=self._key(who), count__gte=self.times, ends_at__gt=now)
        if tally := full.first():
            raise TooOftenError(tally.ends_at - now)

    @transaction.atomic
    def spend(self, who: object) -> Tally:
        """Count one use by `who` (a player's id, an address), or raise TooOftenError."""
        now = timezone.now()
        tally, _ = Tally.objects.select_for_update().get_or_create(
            key=self._key(who), defaults={"ends_at": now}
        )
        if tally.ends_at <= now or not tally.count:
            tally.count, tally.ends_at = 0, now + self.window
        if tally.count >= self.times:
            raise TooOftenError(tally.ends_at - now)
        tally.count += 1
        tally.save()
        return tally

    def _key(self, who: object) -> str:
        return sha256(f"{self.name}:{who}".encode()).hexdigest()


def count_failure(attempt: Callable[[], T], *limits: tuple[Limit, object]) -> T:
    """Call `attempt`, and count it against each limit if its result is falsy.

    The attempt is counted first and refunded on success. Otherwise many simultaneous attempts would
    all pass. Call this outside any transaction, so that other requests see the count.
    """
    for limit, who in limits:
        limit.check(who)  # a flood of refused attempts need not queue for the write lock
    with transaction.atomic():
        tallies = [limit.spend(who) for limit, who in limits]
    if found := attempt():
        for tally in tallies:
            same_window = Tally.objects.filter(pk=tally.pk, ends_at=tally.ends_at, count__gt=0)
            same_window.update(count=F("count") - 1)
    return found


MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)

# "By address" means by IP address. Those limits allow for an office party behind one router.
NEW_PLAYERS = Limit("new players", 200, HOUR)  # by address
WRONG_TABLE_CODES = Limit("wrong table codes", 60, 10 * MINUTE)  # by address
NEW_PARTY_GUESTS = Limit("new party guests", 1000, HOUR)  # by address
WRONG_PARTY_CODES = Limit("wrong party codes", 600, 10 * MINUTE)  # by address
WRONG_SIGN_INS = Limit("wrong sign-ins", 10, 10 * MINUTE)  # by account or e-mail address
WRONG_SIGN_INS_FROM = Limit("wrong sign-ins from", 100, 10 * MINUTE)  # by address
NEW_GAMES = Limit("new games", 60, HOUR)  # by player
NEW_CIRCLES = Limit("new circles", 10, HOUR)  # by player
INVITATIONS = Limit("invitations", 60, HOUR)  # by player
SEAT_LINKS = Limit("seat links", 30, HOUR)  # by player
LINK_MAILS = Limit("link mails", 4, HOUR)  # by the player whose seat the link opens
CHAT = Limit("chat", 20, MINUTE)  # by player
MAIL_TO = Limit("mail to", 10, HOUR)  # codes, resets and tests, by recipient
MAIL_FROM = Limit("mail from", 100, HOUR)  # the same, by address
UPLOADS = Limit("uploads", 30, 10 * MINUTE)  # by address
REPLAYS = Limit("replays", 600, 5 * MINUTE)  # pages and downloads, by address
REPLAY_BATCHES = Limit("reels", 150, 5 * MINUTE)  # batches of replay frames, by address
HINTS = Limit("hints", 20, MINUTE)  # by player
EXPORTS = Limit("exports", 10, HOUR)  # of all their data, by player
SPREADSHEETS = Limit("spreadsheets", 60, HOUR)  # by player
