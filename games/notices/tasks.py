from datetime import datetime, timedelta

from django.utils import timezone

from games.jobs.models import Job
from games.jobs.pulse import move_back
from games.jobs.queue import task
from games.notices import letters, sending
from games.notices.attempts import LEASE
from games.notices.carriers import smtp
from games.notices.models import Carrier, Delivery, Letter, Notice, Route, State

KEEP_READ = timedelta(days=30)
KEEP_UNREAD = timedelta(days=180)
KEEP_LETTERS = timedelta(days=7)
# Codes and tests are backdated by this much to go first in the queue, as someone is waiting.
HEAD_START = timedelta(days=30)
# Check a waiting delivery at least this often, because the player's time zone may change.
LONGEST_SLEEP = timedelta(hours=1)


def _deliver(delivery: int, carrier: str) -> None:
    if again := sending.deliver(delivery):
        _schedule(delivery, carrier, again)


# A lane for each carrier, so that one that hangs holds up no other.
DELIVER = {
    Carrier.EMAIL: task("notices.email", lane="send", lease=LEASE)(_deliver),
    Carrier.PUSH: task("notices.push", lane="push", lease=LEASE)(_deliver),
    Carrier.CHAT: task("notices.chat", lane="chat", lease=LEASE)(_deliver),
}


def _schedule(delivery: int, carrier: str, when: datetime) -> None:
    key, when = f"notices.delivery:{delivery}", min(when, timezone.now() + LONGEST_SLEEP)
    DELIVER[Carrier(carrier)].schedule(key, when, delivery=delivery, carrier=carrier)


def schedule_delivery(delivery: Delivery, when: datetime) -> None:
    _schedule(delivery.pk, delivery.route.carrier, when)


def _test(route: int) -> None:
    if sending.send_test(route):  # the route works again, so retry its deliveries at once
        waiting = Delivery.objects.filter(route=route, state=State.WAITING)
        for delivery in waiting.select_related("route"):
            schedule_delivery(delivery, timezone.now())


TEST = {
    Carrier.EMAIL: task("notices.test_email", lane="send", lease=LEASE)(_test),
    Carrier.PUSH: task("notices.test_push", lane="push", lease=LEASE)(_test),
    Carrier.CHAT: task("notices.test_chat", lane="chat", lease=LEASE)(_test),
}


def _test_key(route: Route) -> str:
    return f"notices.test:{route.pk}"


def schedule_test(route: Route) -> None:
    when = timezone.now() - HEAD_START
    TEST[Carrier(route.carrier)].schedule(_test_key(route), when, route=route.pk)


def is_testing(route: Route) -> bool:
    return Job.objects.filter(key=_test_key(route)).exists()


@task("notices.letter", lane="send", lease=LEASE)
def send_letter(letter: int) -> None:
    if again := letters.deliver(letter):
        send_letter.schedule(f"notices.letter:{letter}", again, letter=letter)


def schedule_letter(letter: Letter) -> None:
    key = f"notices.letter:{letter.pk}"
    send_letter.schedule(key, timezone.now() - HEAD_START, letter=letter.pk)


@task("notices.tidy", lane="slow", every=timedelta(hours=6))
def tidy() -> None:
    now = timezone.now()
    Notice.objects.filter(read_at__lt=now - KEEP_READ).delete()
    Notice.objects.filter(created_at__lt=now - KEEP_UNREAD).delete()
    done = Delivery.objects.exclude(state=State.WAITING)
    done.filter(notice__created_at__lt=now - KEEP_READ).delete()
    Letter.objects.filter(created_at__lt=now - KEEP_LETTERS).delete()
    smtp.clear_folder(before=now - KEEP_READ)


def follow_clock_back(by: timedelta, **kwargs: object) -> None:
    move_back(Notice.objects.filter(read_at=None), "created_at", by)
    move_back(Route.objects.all(), "sent_at", by)
    for waiting in (Route.objects.all(), Letter.objects.all()):
        move_back(waiting, "next_try_at", by)
