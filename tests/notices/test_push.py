import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.utils import timezone

from games.jobs.worker import run_due
from games.notices.carriers import https, push
from games.notices.models import Event, Route
from games.notices.reach import can_be_reached
from games.players.models import Device
from harness.factories import client_for
from harness.receiver import Subscriber, signed_claims
from tests.notices.helpers import HOUR, MINUTE, pass_time, prefer, tell

SUBSCRIBE = "/settings/notices/push/"


def subscribe(client, endpoint):
    browser = Subscriber()
    client.post(SUBSCRIBE, {"endpoint": endpoint, **browser.keys})
    return browser


@pytest.fixture
def browser(bob, receiver):
    return subscribe(client_for(bob), f"{receiver.url}/secret-address")


def test_a_push_is_encrypted_for_the_browser_and_signed_by_the_site(bob, browser, receiver, clock):
    assert can_be_reached(bob)
    tell(bob, body="小明 took row 3.")
    pass_time(clock, 2 * MINUTE)
    [request] = receiver.requests
    pushed = browser.decrypt(request.body)
    assert pushed.pop("link").startswith("/g/one/continue/")
    assert pushed == {
        "title": "Your turn",
        "body": "小明 took row 3.",
        "path": "/g/one/",
        "lang": "en",
    }
    claims = signed_claims(request, push.public_key())
    assert (claims["aud"], claims["sub"]) == (receiver.url, "https://xmas.example")
    assert 0 < claims["exp"] - timezone.now().timestamp() <= 24 * 3600
    assert (request.headers["Content-Encoding"], request.headers["TTL"]) == ("aes128gcm", "259200")


def test_a_long_push_fits_and_several_games_lead_to_the_inbox(bob, browser, receiver, clock):
    tell(bob, path="/g/two/"), tell(bob, title="🎄" * 500, body='雪"\n' * 3000)
    pass_time(clock, 2 * MINUTE)
    [request] = receiver.requests
    assert 3000 < len(request.body) <= 4096
    assert browser.decrypt(request.body)["path"] == "/inbox/"


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_removed(bob, browser, receiver, clock, status):
    receiver.status = status
    tell(bob)
    pass_time(clock, HOUR)
    assert len(receiver.requests) == 1
    assert not Route.objects.exists()
    assert not can_be_reached(bob)


def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(bob, browser, receiver, clock):
    receiver.status, receiver.headers = 429, {"Retry-After": "600"}
    tell(bob, Event.INVITED)
    pass_time(clock, 9 * MINUTE)
    assert len(receiver.requests) == 1
    receiver.status = 201
    pass_time(clock, HOUR)
    assert len(receiver.requests) == 2


def test_no_redirect_is_followed(bob, browser, receiver):
    receiver.status, receiver.headers = 307, {"Location": f"{receiver.url}/elsewhere"}
    tell(bob, Event.INVITED)
    run_due()
    assert [request.path for request in receiver.requests] == ["/secret-address"]
    assert Route.objects.get().detail == "HTTP 307"


def test_a_silent_service_times_out_and_its_address_stays_secret(
    bob, browser, receiver, monkeypatch, caplog
):
    monkeypatch.setattr(https, "TIMEOUT", 0.2)
    receiver.answering.clear()
    tell(bob, Event.INVITED)
    run_due()
    route = Route.objects.get()
    assert route.trouble == "unreachable"
    assert "Timeout" in route.detail
    assert "secret-address" not in route.detail + caplog.text


def test_an_unknown_certificate_is_refused(bob, browser, receiver, monkeypatch):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    tell(bob, Event.INVITED)
    run_due()
    assert (receiver.requests, Route.objects.get().detail) == ([], "SSLError")


def test_a_host_taken_off_the_list_gets_nothing(bob, browser, receiver, settings):
    settings.XMAS_NOTICE_HOSTS = []
    tell(bob, Event.INVITED)
    run_due()
    assert (receiver.requests, Route.objects.get().trouble) == ([], "not_allowed")


def test_a_shared_device_gets_pushes_until_the_player_signs_out(bob, nan, browser, receiver):
    device = Device.objects.get()
    device.players.set([bob, nan])
    Device.objects.update(player=nan)
    tell(bob, Event.INVITED)
    run_due()
    device.players.remove(bob)
    tell(bob, Event.INVITED)
    run_due()
    assert len(receiver.requests) == 1


def test_each_device_has_one_address_which_its_worker_can_renew(bob, receiver):
    phone, laptop = client_for(bob), client_for(bob)
    for client, name in ((phone, "old"), (phone, "phone"), (laptop, "laptop")):
        subscribe(client, f"{receiver.url}/{name}")
    renewed = Subscriber()
    new = {"endpoint": f"{receiver.url}/renewed", **renewed.keys}
    answers = [
        phone.post(f"{SUBSCRIBE}renew/", {"old": f"{receiver.url}/{old}", **new}).status_code
        for old in ("laptop", "phone")
    ]
    assert answers == [400, 204]
    tell(bob, Event.INVITED)
    run_due()
    assert [request.path for request in receiver.requests] == ["/renewed", "/laptop"]
    assert renewed.decrypt(receiver.requests[0].body)["title"] == "Your turn"


@pytest.mark.parametrize(
    "wrong",
    [{"endpoint": "https://127.0.0.1/x"}, {"p256dh": "B" * 87}, {"auth": "é"}, {"auth": ""}],
)
def test_a_bad_subscription_is_refused_in_words(bob, receiver, wrong):
    fields = {"endpoint": f"{receiver.url}/x", **Subscriber().keys, **wrong}
    page = client_for(bob).post(SUBSCRIBE, fields, follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert not Route.objects.exists()


def test_those_who_race_to_make_the_key_all_get_the_same_one(tmp_path):
    start = Barrier(8)

    def race(_):
        start.wait()
        push.make_key(tmp_path / "push.pem")
        return (tmp_path / "push.pem").read_bytes()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(race, range(8)))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["push.pem"]


def push_now(player, receiver, **notice):
    tell(player, Event.INVITED, **notice)
    run_due()
    return receiver.requests[-1]


def test_pushes_about_one_game_share_a_topic_that_does_not_name_it(bob, browser, receiver):
    paths = ("/g/one/", "/g/one/", "/g/two/")
    first, again, other = (push_now(bob, receiver, path=path).headers["Topic"] for path in paths)
    assert first == again != other
    assert re.fullmatch("[0-9a-f]{32}", first)


def test_a_token_serves_for_hours_and_is_never_near_its_end(bob, browser, receiver, clock):
    prefer(bob, quiet=False)
    tokens = set()
    for _hour in range(24):
        request = push_now(bob, receiver)
        tokens.add(request.headers["Authorization"])
        left = signed_claims(request, push.public_key())["exp"] - timezone.now().timestamp()
        assert 6 * 3600 <= left <= 12 * 3600
        clock.shift(HOUR)
    assert len(tokens) == 4


def test_behind_a_tunnel_the_token_names_it_and_not_localhost(bob, browser, receiver, settings):
    settings.XMAS_URL = ""
    client_for(bob).get("/", secure=True, headers={"Host": "ours.test"})
    assert signed_claims(push_now(bob, receiver), push.public_key())["sub"] == "https://ours.test"


def test_a_push_that_the_service_calls_malformed_is_not_repeated(bob, browser, receiver, clock):
    receiver.status = 400
    tell(bob, Event.INVITED)
    pass_time(clock, HOUR)
    assert len(receiver.requests) == 1
