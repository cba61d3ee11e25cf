"""When a notice may be sent. This is recalculated each time that its delivery job runs."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.notices import quiet
from games.notices.models import Carrier, Event, Notice, Preferences, Route
from games.players.models import Player

# Events sent without delay. Others wait, because the player may be looking at the game and more
# notices often follow.
AT_ONCE = {Event.INVITED, Event.REMATCH, Event.REMINDER}
# The least gap between messages on a route, in multiples of XMAS_TURN_NOTICE_DELAY. Push needs
# none, because each push replaces the previous one for its game.
PAUSES = {Carrier.EMAIL: 10, Carrier.CHAT: 10, Carrier.PUSH: 0}
STILL_PLAYING = timedelta(minutes=30)
DIGEST_GRACE = timedelta(hours=1)


def send_at(notice: Notice, route: Route, preferences: Preferences) -> datetime:
    player = route.player
    wait = timedelta(seconds=settings.XMAS_TURN_NOTICE_DELAY)
    ready = notice.created_at + (timedelta() if notice.event in AT_ONCE else wait)
    if digest := in_digest(notice, preferences):
        ready = quiet.next_time(player, preferences.digest_at, ready)
    when = max(ready, timezone.now(), route.next_try_at or ready)
    if route.sent_at:
        when = max(when, route.sent_at + wait * PAUSES[Carrier(route.carrier)])
    if digest and when - ready < DIGEST_GRACE:
        return when  # the player chose this hour, quiet or not
    morning = quiet.after_quiet_hours(preferences, player, when)
    if morning > when and preferences.tell_while_playing and _was_just_active(player, when):
        return when
    return morning


def in_digest(notice: Notice, preferences: Preferences) -> bool:
    # A reminder that waited for the digest could come after its deadline.
    return preferences.digest and notice.event != Event.REMINDER


def _was_just_active(player: Player, when: datetime) -> bool:
    """Whether the player just joined or read a notice. An idle tab's requests do not count."""
    since = when - STILL_PLAYING
    seen = Notice.objects.filter(player=player, read_at__gt=since, withdrawn=False)
    return player.created_at > since or seen.exists()
