"""Letters: mail other than notices, such as codes. They go at once, whatever the preferences."""

from datetime import datetime, timedelta

from django.core import signing
from django.utils import timezone

from games.notices import attempts
from games.notices.carriers import smtp
from games.notices.carriers.message import UndeliveredError
from games.notices.models import Carrier, Letter, Route, State, Trouble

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
    result = attempts.try_send(letter, lambda: smtp.send(letter.address, bytes(letter.content)))
    if isinstance(result, UndeliveredError):
        given_up = {"state": State.FAILED, "content": b""} if result.permanent else {}
        waiting.filter(lease=lease["lease"]).update(**attempts.failure(letter, result), **given_up)
        return None if given_up else now
    waiting.update(state=result, content=b"", **attempts.success())
    return None


def latest_to(address: str) -> Letter | None:
    return Letter.objects.filter(address=address.lower()).defer("content").order_by("pk").last()


def mail_is_stuck() -> bool:
    """Whether the mail server is failing for everyone, judged only by attempts to send notices.

    Letters are ignored. A stranger can cause one, but only to a registered address, so its failure
    would reveal that the address is registered.
    """
    by_mail = Route.objects.filter(carrier=Carrier.EMAIL)
    recent = by_mail.filter(failed_at__gt=timezone.now() - RECENT)
    stuck = recent.exclude(trouble=Trouble.BAD_ADDRESS).order_by("failed_at").last()
    return bool(stuck and not by_mail.filter(sent_at__gt=stuck.failed_at).exists())


def status_of(address: str, since: datetime | None) -> dict[str, object]:
    """Context for notices/_letter.html: the status of the first letter to `address` after `since`.

    That is the one the reader asked for. Showing a later letter, or a letter's id, would reveal
    that someone has that address.
    """
    letters = Letter.objects.defer("content").filter(address=address.lower())
    letter = letters.filter(created_at__gte=since).first() if since else None
    written = letter.created_at.isoformat() if letter else None
    return _status(letter, signing.dumps(written, salt=SALT))


def status_by_ticket(ticket: str) -> dict[str, object]:
    """The context of `status_of`, for a page that polls with its ticket. Raises BadSignature."""
    written = signing.loads(ticket, salt=SALT)
    letter = Letter.objects.filter(created_at=written).defer("content").first()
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
