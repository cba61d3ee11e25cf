import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.core.mail import send_mail
from django.utils import timezone, translation

from games.jobs import pulse
from games.jobs.worker import run_due
from games.limits.rates import CHAT
from games.notices import letters, routes
from games.notices.models import Delivery, Event, Letter, Notice, Route
from games.notices.outbox import Words, mark_seen, notify, withdraw
from games.notices.reach import can_be_reached
from games.notices.tasks import tidy
from games.players import personal_links
from harness.factories import client_for, make_player
from harness.people import code_in
from tests.notices.helpers import DAY, HOUR, MINUTE, html_of, pass_time, prefer, tell, text_of


def test_a_turn_waits_ninety_seconds_and_leads_to_the_board(nan, mailbox, clock):
    tell(nan, body="Bob took row 3.\nYour move is due on Friday.")
    pass_time(clock, timedelta(seconds=89))
    assert mailbox.messages == []
    pass_time(clock, timedelta(seconds=1))
    [mail] = mailbox.messages
    assert (mail["To"], mail["Subject"]) == ("nan@example.org", "Your turn")
    assert mail["From"] == "Xmas <xmas@xmas.example>"
    assert "Bob took row 3.\nYour move is due on Friday.\n" in text_of(mail)
    link = "https://xmas.example" + personal_links.path_for(nan, "/g/one/")
    assert f"\n{link}\n" in text_of(mail)
    assert f'href="{link}"' in html_of(mail)
    assert not any(tag in html_of(mail) for tag in ("<img", "<svg", "<link", "url("))
    pass_time(clock, 3 * DAY)
    assert len(mailbox.messages) == 1


def test_a_turn_that_was_seen_is_dropped_for_that_player_alone(nan, mailbox, clock):
    bob = make_player("Bob", email="bob@example.org")
    tell(nan), tell(bob)
    mark_seen(nan, "turn")
    mark_seen(bob, "another turn")
    pass_time(clock, HOUR)
    assert [mail["To"] for mail in mailbox.messages] == ["bob@example.org"]


def test_withdrawn_news_reaches_nobody(nan, mailbox, clock):
    tell(nan), tell(make_player("Bob", email="bob@example.org"))
    withdraw("turn")
    pass_time(clock, HOUR)
    assert mailbox.messages == []
    assert not Notice.objects.filter(read_at=None).exists()


def test_ten_turns_in_ten_minutes_are_no_flood(nan, mailbox, clock):
    for turn in range(10):
        tell(nan, key=f"turn {turn}", title=f"Turn {turn}", path=f"/g/game{turn}/")
        pass_time(clock, MINUTE)
    assert len(mailbox.messages) == 1
    pass_time(clock, 7 * MINUTE)
    first, second = mailbox.messages
    assert all(f"Turn {turn}\n" in text_of(first) + text_of(second) for turn in range(10))


def test_notices_due_together_go_as_one_led_by_the_turn(nan, mailbox, clock):
    tell(nan), tell(nan, Event.STARTED, "started", "The game began")
    pass_time(clock, HOUR)
    [mail] = mailbox.messages
    assert mail["Subject"] == "Your turn (and 1 more)"
    assert "The game began" in text_of(mail)
    assert text_of(mail).count("/g/one/") == 1


def test_what_people_type_stays_text(nan, mailbox, clock):
    title = "Zoë 小明 O'Brien <b>&\nBcc: thief@example.org"
    tell(nan, title=title, body="<a href=x>" + "雪" * 600)
    pass_time(clock, HOUR)
    [mail] = mailbox.messages
    assert mail["Subject"].strip() == title.replace("\n", " ")
    assert mail["Bcc"] is None
    assert title in text_of(mail)
    assert "雪" * 600 in text_of(mail)
    assert "<b>" not in html_of(mail)
    assert "<a href=x>" not in html_of(mail)


def test_mail_is_in_the_players_language_and_zone(nan, mailbox, clock):
    nan.language, nan.time_zone = "de", "Europe/Berlin"
    nan.save()

    def words():
        return Words(f"{translation.get_language()} {timezone.localtime():%H:%M}")

    notify(nan, Event.INVITED, "key", "/", words)
    run_due()
    [mail] = mailbox.messages
    assert (mail["Subject"], mail["Content-Language"]) == ("de 13:00", "de")
    assert '<html lang="de">' in html_of(mail)


def test_a_muted_event_stays_in_the_inbox_even_if_muted_late(nan, mailbox, clock):
    tell(nan, Event.OVER, title="Game over")
    prefer(nan, muted={"email": ["over", "joined"]})
    tell(nan, Event.JOINED, title="Bob joined"), tell(nan)
    pass_time(clock, HOUR)
    assert [mail["Subject"] for mail in mailbox.messages] == ["Your turn"]
    assert nan.notices.filter(read_at=None).count() == 3


def test_a_dead_mail_server_loses_nothing(nan, mailbox, clock):
    mailbox.stop()
    tell(nan)
    pass_time(clock, 3 * HOUR)
    route = Route.objects.get()
    assert (route.trouble, route.failures) == ("unreachable", 12)  # 5 s, doubling up to an hour
    assert not can_be_reached(nan)
    mailbox.start()
    pass_time(clock, HOUR)
    assert len(mailbox.messages) == 1
    assert Route.objects.get().trouble == ""
    assert can_be_reached(nan)


def test_after_a_week_of_refusals_a_notice_is_left_to_the_inbox(nan, mailbox, clock):
    mailbox.refusal = "451 Not now"
    tell(nan, Event.INVITED)
    run_due()
    clock.shift(8 * DAY)
    run_due()
    assert Delivery.objects.get().state == "failed"
    assert Notice.objects.get().read_at is None


def test_waiting_mail_follows_a_new_address_and_not_a_removed_one(nan, mailbox, clock):
    for address in ("new@example.org", ""):
        tell(nan)
        nan.email = address
        nan.save()
        pass_time(clock, HOUR)
    assert [mail["To"] for mail in mailbox.messages] == ["new@example.org"]


def test_with_no_mail_server_mail_is_filed_and_reaches_nobody(nan, clock, tmp_path):
    tell(nan)
    send_mail("Your code", "123456", None, [nan.email])
    pass_time(clock, HOUR)
    files = sorted(tmp_path.glob("mail/*.eml"))
    filed = [message_from_bytes(path.read_bytes(), policy=policy.default) for path in files]
    assert [mail["Subject"] for mail in filed] == ["Your code", "Your turn"]
    assert Delivery.objects.get().state == Letter.objects.get().state == "filed"
    assert not can_be_reached(nan)


def test_who_can_be_reached(nan, mailbox):
    assert can_be_reached(nan)
    assert not can_be_reached(make_player("Bob"))
    prefer(nan, muted={"email": ["turn"]})
    assert not can_be_reached(nan)


def test_a_code_goes_first_and_at_night_and_is_not_kept(nan, mailbox, clock):
    tell(nan, Event.INVITED, title="Come and play")
    clock.shift(MINUTE)
    assert send_mail("Your code", "123456", None, ["Nan <NAN@example.org>"]) == 1
    assert mailbox.messages == []  # no request waits on the mail server
    run_due()
    clock.shift(14 * HOUR)
    send_mail("At night", "654321", None, [nan.email])
    run_due()
    assert [m["Subject"] for m in mailbox.messages] == ["Your code", "Come and play", "At night"]
    assert mailbox.messages[0]["From"] == "Xmas <xmas@xmas.example>"
    assert [bytes(letter.content) for letter in Letter.objects.all()] == [b"", b""]


def test_a_refused_code_is_tried_again(nan, mailbox, clock):
    mailbox.refusal = "451 Not now"
    send_mail("Your code", "123456", None, [nan.email])
    run_due()
    assert letters.latest_to("NAN@example.org").detail == "451 Not now"
    mailbox.refusal = None
    pass_time(clock, MINUTE)
    assert [text_of(mail).strip() for mail in mailbox.messages] == ["123456"]


def test_a_code_that_never_left_is_erased_after_a_day(nan, mailbox, clock):
    mailbox.stop()
    send_mail("Your code", "123456", None, [nan.email])
    pass_time(clock, 26 * HOUR)
    letter = Letter.objects.get()
    assert (letter.state, bytes(letter.content), letter.trouble) == ("failed", b"", "unreachable")


def test_old_things_are_cleared_away(nan, clock, tmp_path):
    tell(nan, key="read"), tell(nan, key="unread")
    send_mail("Your code", "123456", None, [nan.email])
    pass_time(clock, HOUR)
    mark_seen(nan, "read")

    def left_after(span):
        clock.shift(span)
        tidy.run()
        rows = [model.objects.count() for model in (Notice, Delivery, Letter)]
        return *rows, len(list(tmp_path.glob("mail/*")))

    assert left_after(DAY) == (2, 2, 1, 2)
    assert left_after(30 * DAY) == (1, 0, 0, 0)
    assert left_after(150 * DAY) == (0, 0, 0, 0)


@pytest.mark.parametrize("address", ["new@example.org", "nan@example.org"])
def test_confirming_an_address_after_unsubscribing_switches_mail_on(nan, mailbox, clock, address):
    phone = client_for(nan)
    phone.post(f"/unsubscribe/{routes.of(nan)[0].token}/")
    assert not can_be_reached(nan)
    phone.post("/settings/email/", {"email": address})
    run_due()
    phone.post("/settings/email/confirm/", {"code": code_in(text_of(mailbox.messages.pop()))})
    nan.refresh_from_db()
    tell(nan)
    pass_time(clock, HOUR)
    assert [(mail["To"], mail["Subject"]) for mail in mailbox.messages] == [(address, "Your turn")]


def test_notices_and_rate_limits_do_not_wait_for_a_clock_that_was_set_back(nan, mailbox, clock):
    tell(nan)
    for _line in range(CHAT.times):
        CHAT.spend(nan.pk)
    pulse.beat()
    clock.shift(-HOUR)
    pulse.beat()
    pass_time(clock, 2 * MINUTE)
    assert len(mailbox.messages) == 1
    assert CHAT.spend(nan.pk).count == 1


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        ("450 4.2.0 Greylisted", "delayed"),
        ("552 Too many recipients", "delayed"),
        ("553 5.7.1 Sender address rejected: not owned by user", "refused"),
        ("553 Sorry, that domain is not in my list of allowed rcpthosts", "refused"),
        ("554 5.7.1 Relay access denied", "refused"),
        ("550 Relay not permitted", "refused"),
        ("550 5.1.8 Bad sender", "refused"),
        ("550 5.1.1 User unknown", "bad_address"),
        ("550 No such user here", "bad_address"),
    ],
)
def test_a_refused_recipient_blames_the_right_party(nan, mailbox, clock, reply, trouble):
    mailbox.recipient_refusal = reply
    tell(nan, Event.INVITED)
    send_mail("Your code", "123456", None, [nan.email])
    run_due()
    assert Route.objects.get().trouble == Letter.objects.get().trouble == trouble
    assert letters.mail_is_stuck() == (trouble != "bad_address")
    assert can_be_reached(nan) == (trouble == "delayed")
    mailbox.recipient_refusal = None
    pass_time(clock, HOUR)
    assert (mailbox.tries, len(mailbox.messages)) == ((4, 2) if trouble == "delayed" else (2, 0))
    assert bytes(Letter.objects.get().content) == b""


def test_the_operator_can_send_what_was_refused_for_good(nan, mailbox, admin_client):
    mailbox.refusal = "554 5.7.1 Blocked"
    tell(nan, Event.INVITED)
    run_due()
    assert Delivery.objects.get().state == "failed"
    assert "554 5.7.1 Blocked" in admin_client.get("/admin/notices/route/").text
    mailbox.refusal = None
    again = {"action": "try_again", "_selected_action": Route.objects.get().pk}
    admin_client.post("/admin/notices/route/", again)
    run_due()
    assert len(mailbox.messages) == 1


def test_links_follow_the_players_own_tunnel_and_no_strangers(nan, mailbox, client, settings):
    settings.XMAS_URL = ""
    client_for(nan).get("/", secure=True, headers={"Host": "ours.test"})
    client.get("/", secure=True, headers={"Host": "forged.test"})
    nan.refresh_from_db()
    tell(nan, Event.INVITED)
    run_due()
    assert set(re.findall(r"\w+://[^/]+", text_of(mailbox.messages[0]))) == {"https://ours.test"}
    client_for(nan).get("/")
    nan.refresh_from_db()
    assert nan.site_url == settings.SERVED_URLS[0]
