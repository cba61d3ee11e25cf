"""Sending everything that waits on one route, as one message."""

from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices import attempts, routes, timing
from games.notices.carriers import chat, email, push
from games.notices.carriers.message import Message, UndeliveredError
from games.notices.models import Carrier, Delivery, Notice, Preferences, Route, State, Trouble
from games.players.locale import locale_of

CARRIERS = {Carrier.EMAIL: email.send, Carrier.PUSH: push.send, Carrier.CHAT: chat.send}
GIVE_UP_AFTER = timedelta(days=7)
LOOK_AGAIN = timedelta(seconds=5)


def deliver(delivery_id: int) -> datetime | None:
    """Send this delivery if its time has come. Returns when to call again, if it still waits."""
    waiting = Delivery.objects.filter(pk=delivery_id, state=State.WAITING)
    delivery = waiting.select_related("notice", "route__player").first()
    if delivery is None:
        return None
    notice, now = delivery.notice, timezone.now()
    preferences = Preferences.of(delivery.route.player)
    route = next((r for r in routes.usable(delivery.route.player) if r == delivery.route), None)
    if route is None or not preferences.wants(route.carrier, notice.event):
        waiting.update(state=State.DROPPED)
        return None
    if route.failures and now - notice.created_at > GIVE_UP_AFTER:
        waiting.update(state=State.FAILED)
        return None
    if route.lease and route.next_try_at and route.next_try_at > now:
        return now + LOOK_AGAIN  # another worker is sending, or died while sending
    if (when := timing.send_at(notice, route, preferences)) > timezone.now():
        return when
    if batch := _claim(route, delivery, preferences):
        message = Message([each.notice for each in batch], timing.in_digest(notice, preferences))
        _record(route, batch, _send(route, message))
    return now if waiting.exists() else None


@transaction.atomic
def _claim(route: Route, due: Delivery, preferences: Preferences) -> list[Delivery]:
    """Lease the route, and return all its waiting deliveries so that they go as one message."""
    lease = attempts.new_lease()
    unchanged = Route.objects.filter(
        pk=route.pk, lease=route.lease, next_try_at=route.next_try_at, sent_at=route.sent_at
    )
    if not unchanged.update(**lease):
        return []
    route.lease = str(lease["lease"])
    waiting = route.deliveries.filter(state=State.WAITING).select_related("notice").order_by("pk")
    batch = [each for each in waiting if preferences.wants(route.carrier, each.notice.event)]
    if due not in batch:
        transaction.set_rollback(True)
        return []
    return batch


def _send(route: Route, message: Message) -> State | UndeliveredError:
    def send() -> State:
        with locale_of(route.player):
            return CARRIERS[Carrier(route.carrier)](route, message)

    return attempts.try_send(route, send)


@transaction.atomic
def _record(route: Route, batch: list[Delivery], result: State | UndeliveredError) -> None:
    ours = Route.objects.filter(pk=route.pk, lease=route.lease)
    deliveries = Delivery.objects.filter(pk__in=[each.pk for each in batch])
    if isinstance(result, UndeliveredError):
        ours.update(**attempts.failure(route, result))
        if result.permanent:
            deliveries.filter(state=State.WAITING).update(state=State.FAILED)
        _retire_if_gone(route, result)
    else:
        ours.update(**attempts.success())
        deliveries.update(state=result, sent_at=timezone.now())


def _retire_if_gone(route: Route, error: UndeliveredError) -> None:
    if error.trouble == Trouble.GONE:
        # Filter by address too, because the player may have given a new one meanwhile.
        dead = Route.objects.filter(pk=route.pk, address=route.address)
        if route.carrier == Carrier.PUSH:
            dead.delete()
        else:
            dead.update(enabled=False)  # it stays, so that the settings can say why


def send_test(route_id: int) -> bool:
    """Send a message now, whatever the hour. The route's `trouble` then says how it went."""
    this = Route.objects.filter(pk=route_id)
    if (route := this.select_related("player").first()) is None:
        return False
    with locale_of(route.player):
        title, body = _("This is a test from Xmas"), _("News of your games will reach you here.")
    notice = Notice(title=title, body=body, path=reverse("notices:preferences"))
    result = _send(route, Message([notice]))
    if isinstance(result, UndeliveredError):
        this.update(**attempts.trouble(result))
        _retire_if_gone(route, result)
        return False
    routes.clear_failures(this)
    return True
