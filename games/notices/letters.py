"""Mail that is no notice, such as a code: sent at once, whatever the player's preferences."""

from datetime import datetime, timedelta

from django.core import signing
from django.utils import timezone

from games.notices import attempts
from games.notices.carriers import smtp
from games.notices.carriers.message import UndeliveredError
from games.notices.models import Letter, State, Trouble

GIVE_UP_AFTER = timedelta(days=1)
WATCHED_FOR = timedelta(minutes=15)
SALT = "notices.letter"
RECENT = timedelta(hours=2)  # longer than the longest wait between tries


def deliver(letter_id: int) -> datetime | None:
    """Try to send this letter. Returns when to call again, if it still waits."""
    waiting = Letter.objects.filter(pk=letter_id, state=State.WAITING)
    if (letter := waiting.first()) is None:
        return None
    now = timezone.now()
    if letter.next_try_at and letter.next_try_at > now:
        return letter.next_try_at
    if now - letter.created_at > GIVE_UP_AFTER:
        waiting.update(state=State.FAILED, content=b"")
        return None
    lease = attempts.new_lease()
    if not waiting.filter(lease=letter.lease, next_try_at=letter.next_try_at).update(**lease):
        return now
    result = attempts.carry(letter, lambda: smtp.send(letter.address, bytes(letter.content)))
    if isinstance(result, UndeliveredError):
        waiting.filter(lease=lease["lease"]).update(**attempts.failure(letter, result))
        return now
    waiting.update(state=result, content=b"", **attempts.success())
    return None


def latest_to(address: str) -> Letter | None:
    return Letter.objects.filter(address=address.lower()).defer("content").order_by("pk").last()


def mail_is_stuck() -> bool:
    """Whether the mail server is failing everyone. This tells nothing about any one address."""
    recent = Letter.objects.filter(failed_at__gt=timezone.now() - RECENT, state=State.WAITING)
    stuck = recent.exclude(trouble=Trouble.BAD_ADDRESS).order_by("failed_at").last()
    return bool(stuck and not Letter.objects.filter(sent_at__gt=stuck.failed_at).exists())


def status_of(address: str) -> dict[str, object]:
    """For notices/_letter.html. With no address, it speaks only of mail in general."""
    letter = latest_to(address) if address else None
    return _status(letter, signing.dumps(letter.pk if letter else None, salt=SALT))


def status_by_ticket(ticket: str) -> dict[str, object]:
    """The same again for a page that polls. Raises BadSignature."""
    letter = Letter.objects.filter(pk=signing.loads(ticket, salt=SALT)).defer("content").first()
    try:
        signing.loads(ticket, salt=SALT, max_age=WATCHED_FOR)
    except signing.SignatureExpired:
        ticket = ""
    return _status(letter, ticket)


def _status(letter: Letter | None, ticket: str) -> dict[str, object]:
    settled = not smtp.is_set_up() or (letter and letter.state != State.WAITING)
    return {
        "letter": letter if smtp.is_set_up() else None,
        "stuck": letter is None and mail_is_stuck(),
        "ticket": "" if settled else ticket,
    }
