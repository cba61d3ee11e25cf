from datetime import datetime, timedelta

from django.utils import timezone

from games.jobs.queue import task
from games.notices import letters, sending
from games.notices.attempts import LEASE
from games.notices.carriers import smtp
from games.notices.models import Carrier, Delivery, Letter, Notice, State

KEEP_READ = timedelta(days=30)
KEEP_UNREAD = timedelta(days=180)
KEEP_LETTERS = timedelta(days=7)
# Jobs run in the order of their due times, and someone is waiting for a code.
HEAD_START = timedelta(days=30)
# A player's time zone can change while a notice waits for their morning.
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
