"""The daily notice. It is made at the player's midnight, and waits for quiet hours or a digest."""

from datetime import date, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.calendar.days import ADVENT_DOORS, DAY, advent, in_advent, today_for
from games.calendar.models import Door, Subscription
from games.calendar.progress import streak_of
from games.notices import outbox
from games.notices.models import Event, Notice
from games.notices.outbox import Words
from games.players.models import Player

GIVE_UP_AFTER = timedelta(days=7)  # without a door played, until the player or December is back
BY_NOTICE = "notice"  # in a link's query: whoever follows it has played here before


def is_subscribed(player: Player) -> bool:
    return Subscription.objects.filter(player=player).exists()


def subscribe(player: Player) -> None:
    today = today_for(player)
    # Switching off and on again in another time zone must not bring a day's notice twice.
    has_tomorrows = player.notices.filter(key=_key(today + DAY)).exists()
    last_day = today + DAY if has_tomorrows else today
    Subscription.objects.get_or_create(player=player, defaults={"last_day": last_day})


@transaction.atomic
def unsubscribe(player: Player) -> None:
    Subscription.objects.filter(player=player).delete()
    outbox.close(player.notices.filter(event=Event.DOOR), withdrawn=True)


def door_opened(player: Player, day: date) -> None:
    outbox.mark_seen(player, _key(day))


def send_all_due() -> None:
    for subscription in _behind():
        _send(subscription)


def withdraw_stale(**kwargs: object) -> None:
    """After an outage, a notice that never left must not go out beside today's."""
    for subscription in _behind():
        _withdraw_earlier(subscription.player)


def _behind() -> list[Subscription]:
    everyone = Subscription.objects.select_related("player")
    return [each for each in everyone if each.last_day < today_for(each.player)]


def _withdraw_earlier(player: Player) -> None:
    earlier = Notice.objects.filter(player=player, event=Event.DOOR)
    outbox.close(earlier.exclude(key=_key(today_for(player))), withdrawn=True)


@transaction.atomic
def _send(subscription: Subscription) -> None:
    player = subscription.player
    today = today_for(player)
    _withdraw_earlier(player)
    door = Door.objects.filter(day=today).first()
    behind = Subscription.objects.filter(pk=subscription.pk, last_day__lt=today)
    if not door or not behind.update(last_day=today):
        return
    if _is_interested(subscription, today) and not player.tries.filter(door=door).exists():
        query = f"?{BY_NOTICE}&guest" if player.is_guest else f"?{BY_NOTICE}"
        path = reverse("calendar:door", args=[today]) + query
        outbox.notify(player, Event.DOOR, _key(today), path, lambda: _words(player, door))


def _is_interested(subscription: Subscription, today: date) -> bool:
    lately = timezone.now() - GIVE_UP_AFTER
    if subscription.since > lately or today == advent(today.year)[0]:
        return True
    return subscription.player.tries.filter(started_at__gt=lately).exists()


def _words(player: Player, door: Door) -> Words:
    if in_advent(door.day):
        title = _("Door %(number)d is open") % {"number": door.day.day}
    else:
        day = date_format(door.day, "MONTH_DAY_FORMAT")
        title = _("The door for %(day)s is open") % {"day": day}
    lines = [_("Can you reach %(vp)d VP?") % {"vp": door.best}]
    if streak := streak_of(player, door.day):
        words = ngettext("Your streak is %(count)d day.", "Your streak is %(count)d days.", streak)
        lines.append(words % {"count": streak})
    if in_advent(door.day) and door.day.day == ADVENT_DOORS and player.circles.exists():
        lines.append(_("Your circle’s champion is crowned today."))
    return Words(title, " ".join(lines))


def _key(day: date) -> str:
    return f"door:{day}"
