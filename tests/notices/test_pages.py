import re

import pytest
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.test import Client, RequestFactory

from games.jobs.worker import run_due
from games.notices import routes
from games.notices.models import Event, Notice, Preferences, Route
from games.notices.reach import can_be_reached
from games.players.visitors import COOKIE
from harness.factories import client_for, make_player, token_for
from tests.notices.helpers import HOUR, MINUTE, pass_time, prefer, tell, text_of

SETTINGS = "/settings/notices/"
HOURS = {"digest_at": "18:00", "quiet_from": "22:00", "quiet_until": "08:00"}


def unread():
    return list(Notice.objects.filter(read_at=None).order_by("pk").values_list("key", flat=True))


def test_the_inbox_shows_only_your_own_notices_as_text(nan, bob):
    tell(nan, title="<b>Zoë</b> moved"), tell(bob, title="For Bob")
    page = client_for(nan).get("/inbox/").text
    assert "<title>(1) Inbox" in page
    assert '<span class="badge">1</span>' in page
    assert "&lt;b&gt;Zoë&lt;/b&gt; moved" in page
    assert "For Bob" not in page


def test_a_forgotten_tab_stops_no_turn_notice(nan, mailbox, clock):
    tab = client_for(nan)
    tell(nan)
    tab.get("/inbox/")
    assert tab.get("/inbox/count/?path=/g/one/").json() == {"unread": 1, "here": 0}
    tab.post("/inbox/seen/", {"path": "/g/one/", "upto": Notice.objects.get().pk})
    pass_time(clock, 2 * MINUTE)
    assert len(mailbox.messages) == 1


def test_looking_at_a_page_reads_the_news_that_it_showed(nan):
    client = client_for(nan)
    tell(nan, Event.JOINED, "joined"), tell(nan, Event.OVER, "elsewhere", path="/g/two/")
    upto = client.get("/inbox/count/?path=/g/one/").json()["here"]
    tell(nan, Event.STARTED, "later")
    client.post("/inbox/seen/", {"path": "/g/one/", "upto": upto})
    assert unread() == ["elsewhere", "later"]


def test_mark_all_spares_what_came_since_and_what_is_anothers(nan, bob):
    tell(bob, key="bob's"), tell(nan, key="shown")
    upto = Notice.objects.get(key="shown").pk
    tell(nan, key="since")
    for value in ("", "x", "9" * 30, upto):
        assert client_for(nan).post("/inbox/read/", {"upto": value}).status_code == 302
    assert unread() == ["bob's", "since"]


def test_one_click_unsubscribes_and_opening_the_link_does_not(nan, mailbox, clock):
    tell(nan, Event.INVITED)
    run_due()
    [mail] = mailbox.messages
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = re.fullmatch(r"<(https://xmas.example/\S+)>", mail["List-Unsubscribe"].strip())[1]
    assert url in text_of(mail)
    scanner = Client(enforce_csrf_checks=True)
    assert "Stop these e-mails?" in scanner.get(url, secure=True).text
    assert can_be_reached(nan)
    tell(nan)
    assert scanner.post(url, {"List-Unsubscribe": "One-Click"}, secure=True).status_code == 200
    pass_time(clock, HOUR)
    assert (len(mailbox.messages), can_be_reached(nan)) == (1, False)
    scanner.post(url, {"undo": ""}, secure=True)
    assert can_be_reached(nan)
    assert scanner.post("/unsubscribe/wrong/").status_code == 404


def test_a_refusal_shows_to_the_player_and_the_operator(nan, mailbox, caplog):
    mailbox.refusal = "550 <b>Relay</b> denied"
    tell(nan, Event.INVITED)
    run_due()
    client = client_for(nan)
    assert "550 &lt;b&gt;Relay&lt;/b&gt; denied" in client.get(SETTINGS).text
    assert "Some notices are not reaching you." in client.get("/inbox/").text
    assert "550 <b>Relay</b> denied" in caplog.text


def press_test(player, route=None):
    route = route or routes.of(player)[0]
    client = client_for(player)
    result = client.post(f"{SETTINGS}{route.pk}/test/").url
    run_due()
    page = client.get(result)
    return [(message.level_tag, str(message)) for message in page.context["messages"]]


def test_the_test_button_shows_the_real_result(nan, mailbox, settings):
    mailbox.refusal = "554 Blocked"
    [(tone, words)] = press_test(nan)
    assert (tone, words[-13:]) == ("error", "(554 Blocked)")
    mailbox.refusal = None
    [(tone, words)] = press_test(nan)
    assert (tone, len(mailbox.messages), Route.objects.get().trouble) == ("success", 1, "")
    settings.XMAS_SMTP_URL = ""
    [(tone, words)] = press_test(nan)
    assert (tone, words[:16]) == ("warning", "Nothing was sent")


def test_a_page_never_sends_the_test_itself_and_two_taps_send_one(nan, mailbox):
    client, htmx = client_for(nan), {"HX-Request": "true"}
    for _tap in range(2):
        result = client.post(f"{SETTINGS}{routes.of(nan)[0].pk}/test/").url
    assert "Sending the test" in client.get(result).text
    assert (client.get(result, headers=htmx).status_code, mailbox.messages) == (204, [])
    run_due()
    assert client.get(result, headers=htmx)["HX-Refresh"] == "true"
    assert "accepted for delivery" in client.get(result).text
    assert len(mailbox.messages) == 1


def test_a_test_that_works_lets_waiting_notices_go(nan, mailbox, clock):
    mailbox.refusal = "451 Later"
    tell(nan)
    pass_time(clock, HOUR)
    mailbox.refusal = None
    press_test(nan)
    assert len(mailbox.messages) == 2


def test_nobody_tests_or_removes_anothers_route(nan, bob, receiver):
    route = routes.set_webhook(nan, f"{receiver.url}/hook", "Chat")
    press_test(bob, route)
    client_for(bob).post(f"{SETTINGS}{route.pk}/off/")
    assert (receiver.requests, Route.objects.count()) == ([], 1)
    for _tap in range(2):
        assert client_for(nan).post(f"{SETTINGS}{route.pk}/off/").status_code == 302
    assert not Route.objects.filter(carrier="chat").exists()


def test_the_test_button_is_no_way_to_flood_someone(nan):
    client, url = client_for(nan), f"{SETTINGS}{routes.of(nan)[0].pk}/test/"
    for _tap in range(10):
        assert client.post(url).status_code == 302
        run_due()
    assert client.post(url).status_code == 429


def test_saving_applies_to_what_waits_and_spares_carriers_not_shown(nan, mailbox, receiver, clock):
    prefer(nan, digest=True)
    tell(nan)
    pass_time(clock, HOUR)
    routes.set_webhook(nan, f"{receiver.url}/hook", "Chat")  # in another tab
    choices = {**HOURS, "digest": "false", "shown": "email", "email": ["turn", "over"]}
    client_for(nan).post(SETTINGS, choices)
    run_due()
    assert len(mailbox.messages) == 1
    saved = Preferences.of(nan)
    assert [event for event in Event if saved.wants("email", event)] == ["turn", "over"]
    assert saved.wants("chat", "joined")


@pytest.mark.parametrize(
    "wrong", [{"quiet_until": "22:00"}, {"quiet_from": "late"}, {"email": "x"}]
)
def test_bad_choices_save_nothing_and_are_kept(nan, wrong):
    choices = {**HOURS, "quiet": "on", "shown": "email", "digest_at": "06:15", **wrong}
    page = client_for(nan).post(SETTINGS, choices)
    assert (page.status_code, Preferences.objects.count()) == (400, 0)
    assert 'value="06:15"' in page.text


def asked(player, visitor=None):
    request = RequestFactory().get("/")
    request.COOKIES[COOKIE] = token_for(visitor or player)
    return render_to_string("notices/_ask.html", {"player": player, "next": "/"}, request).strip()


def test_a_player_is_asked_until_they_answer(nan, bob, mailbox):
    assert 'name="email"' in asked(bob)
    assert asked(nan) == ""
    assert asked(bob, visitor=nan) == ""
    answer = client_for(bob).post(f"{SETTINGS}decline/", {"next": "/g/one/"})
    assert (answer.url, asked(bob)) == ("/g/one/", "")


def test_a_site_with_no_mail_server_does_not_offer_mail(nan):
    assert "no mail server" in asked(nan)
    assert 'name="email"' not in asked(nan)


def status_of(player):
    asked = {"address": player.email, "since": player.created_at}
    return render_to_string("notices/_mail_status.html", asked)


def test_failing_mail_does_not_tell_a_stranger_that_an_address_is_known(nan, mailbox, clock):
    stranger = client_for(make_player("Stranger"))
    stranger.post("/settings/email/", {"email": nan.email})
    run_due()
    clock.shift(MINUTE)
    mailbox.refusal = "451 Not now"
    for _twice in range(2):
        page = stranger.post("/accounts/code/", {"email": nan.email}).text
        run_due()
    assert "not getting through" not in page
    assert "has been sent" in stranger.get("/settings/email/confirm/").text


def test_everyone_is_told_while_notices_by_mail_fail(nan, mailbox, clock, client):
    mailbox.refusal = "451 No such luck"
    tell(nan, Event.INVITED)
    run_due()
    page = client.post("/accounts/code/", {"email": "nobody@example.org"}).text
    assert "not getting through" in page
    assert "No such luck" not in page
    mailbox.refusal = None
    pass_time(clock, MINUTE)
    assert "not getting through" not in client.get("/accounts/password/reset/done/").text


def test_a_link_in_the_old_mailbox_cannot_stop_mail_to_the_new_one(nan, client):
    [old] = routes.of(nan)
    nan.email = "new@example.org"
    routes.of(nan)
    assert client.post(f"/unsubscribe/{old.token}/").status_code == 404
    assert routes.usable(nan) == [old]


def test_a_page_follows_a_code_until_it_is_sent(nan, mailbox, clock, client):
    send_mail("Your code", "123456", None, [nan.email])
    first = status_of(nan)
    assert "Sending" in first
    poll = re.search(r'hx-get="([^"]+)"', first)[1]
    mailbox.refusal = "451 No such luck"
    run_due()
    assert "try again later. We will keep trying." in client.get(poll).text
    mailbox.refusal = None
    pass_time(clock, MINUTE)
    last = client.get(poll).text
    assert "has been sent" in last
    assert "hx-get" not in last
    assert client.get(poll + "x").status_code == 404


def test_filed_mail_is_never_called_sent(nan):
    send_mail("Your code", "123456", None, [nan.email])
    run_due()
    assert "<p" not in status_of(nan)
