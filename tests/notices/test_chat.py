import json

from games.jobs.worker import run_due
from games.notices.models import Event, Route
from games.notices.reach import can_be_reached
from harness.factories import client_for
from tests.notices.helpers import HOUR, pass_time, tell

TYPED = "@everyone <!channel> & *[x](https://a.example)*"


def add_webhook(player, url):
    return client_for(player).post("/settings/notices/chat/", {"url": f" {url} "})


def sent_to(receiver, player, path, **words):
    add_webhook(player, receiver.url + path)
    tell(player, Event.INVITED, **words)
    run_due()
    [request] = receiver.requests
    return json.loads(request.body)


def test_discord_gets_text_that_mentions_nobody(bob, receiver):
    sent = sent_to(receiver, bob, "/api/webhooks/1/token", title=TYPED)
    assert sent["allowed_mentions"] == {"parse": []}
    assert sent["content"] == (
        "Bob: \\@everyone \\<!channel\\> & \\*\\[x\\](https:\u200b//a.example)\\*\n"
        "https://xmas.example/g/one/"
    )


def test_a_long_message_fits_discord_and_keeps_its_link(bob, receiver):
    content = sent_to(receiver, bob, "/api/webhooks/1/token", body="🎄" * 3000)["content"]
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith("…\nhttps://xmas.example/g/one/")


def test_slack_gets_escaped_text(bob, receiver):
    sent = sent_to(receiver, bob, "/services/T/B/token", title=TYPED)
    assert sent["mrkdwn"] is False
    assert sent["text"] == (
        "Bob: @\u200beveryone &lt;!channel&gt; &amp; *[x](https:\u200b//a.example)*\n"
        "https://xmas.example/g/one/"
    )


def test_a_deleted_webhook_is_switched_off_and_the_settings_say_why(bob, receiver, clock):
    receiver.status = 404
    sent_to(receiver, bob, "/services/T/B/secret-part")
    pass_time(clock, HOUR)
    assert len(receiver.requests) == 1
    assert not can_be_reached(bob)
    page = client_for(bob).get("/settings/notices/").text
    assert "This address no longer exists." in page
    assert "secret-part" not in page
    add_webhook(bob, f"{receiver.url}/services/T/B/new")
    assert can_be_reached(bob)


def test_a_wrong_address_is_refused_and_stays_in_the_field(bob):
    page = add_webhook(bob, "https://chat.example/hook")
    assert page.status_code == 400
    assert "That is not a webhook address." in page.text
    assert "https://chat.example/hook" in page.text
    assert not Route.objects.exists()
