import json

from django.core.mail import send_mail

from games.core.downloads import with_lists
from games.notices import people, routes
from games.notices.models import Delivery, Letter, Notice, Preferences, Route
from harness.factories import make_player
from tests.notices.helpers import HOUR, pass_time, prefer, tell


def test_a_guests_waiting_notices_follow_them_into_an_account(nan, mailbox, receiver, clock):
    guest = make_player("Nanna", email="guest@example.org")
    routes.set_webhook(guest, f"{receiver.url}/hook", "Chat")
    prefer(guest, quiet=False)
    tell(guest), tell(nan)
    people.merge(guest, nan)
    guest.delete()
    pass_time(clock, HOUR)
    [mail] = mailbox.messages
    assert (mail["To"], mail["Subject"]) == ("nan@example.org", "Your turn (and 1 more)")
    assert len(receiver.requests) == 1
    assert not Preferences.of(nan).quiet


def test_a_forgotten_player_leaves_nothing_and_hears_nothing(nan, mailbox, clock):
    prefer(nan, quiet=False)
    tell(nan)
    send_mail("Your code", "123456", None, [nan.email])
    people.forget(nan)
    nan.deleted = True
    tell(nan)
    pass_time(clock, HOUR)
    assert mailbox.messages == []
    assert not any(m.objects.exists() for m in (Notice, Route, Delivery, Letter, Preferences))


def test_an_export_has_the_inbox_and_no_secret_address(nan, receiver):
    routes.set_webhook(nan, f"{receiver.url}/secret-part", "Chat")
    tell(nan, body="Bob took row 3.")
    exported = json.dumps(with_lists(people.lazy_export(nan)))
    assert "Bob took row 3." in exported
    assert "secret-part" not in exported
