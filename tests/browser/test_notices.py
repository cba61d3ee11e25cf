"""Notices in a real browser, against the real server, SMTP server and push receiver."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.receiver import Receiver, Subscriber, make_certificate, signed_claims
from harness.server import wait_for

# A real subscription would be made at the browser maker's service, so this one step is replaced.
PUSH_MANAGER = """
const given = %s;
const subscription = { endpoint: given.endpoint, toJSON: () => given, unsubscribe: async () => {} };
PushManager.prototype.getSubscription = async () => (localStorage.key0 ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key0 = btoa(String.fromCharCode(...applicationServerKey));
  return subscription;
};
"""
WORKER_IS_ACTIVE = "() => navigator.serviceWorker.ready.then(() => true)"
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data.path])"""
# Only a real tap may open a window, so this notes which one the worker asks for.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const opened = new Promise((resolve) => (clients.openWindow = resolve));
  const tap = new NotificationEvent("notificationclick", { notification });
  dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  return opened;
}"""
# iOS shows a notification beside those that have its tag, as if it had none.
WITHOUT_TAGS = """async (path) => {
  const real = registration.showNotification.bind(registration);
  registration.showNotification = (title, rest) => real(title, { ...rest, tag: title });
  await show({ title: "Elsewhere", path: "/inbox/" });
  await show({ title: "Newer", path });
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_3 like Mac OS X) Version/16.3 Mobile Safari/604.1"
TELL = """
from games.notices.outbox import Words, notify
notify(Player.objects.get(name="Bob"), "{}", "key", "{}", lambda: Words("News for Bob", "Row 3."))
"""


@pytest.mark.whole_browser
def test_a_guest_switches_push_on_and_is_told(serve, phones, mailbox, tmp_path):
    certificate = make_certificate(tmp_path)
    receiver, browser = Receiver(certificate), Subscriber()
    try:
        server = serve(
            XMAS_NOTICE_HOSTS=receiver.host,
            XMAS_SMTP_URL=mailbox.url,
            XMAS_TURN_NOTICE_DELAY="0",
            REQUESTS_CA_BUNDLE=certificate.path,
            no_proxy="127.0.0.1",
        )
        token, lobby = server.run("""
            bob = make_player("Bob")
            result = token_for(bob), make_lobby(players=("Wendy", bob)).get_absolute_url()
        """)
        page = phones(server.url, token, permissions=["notifications"])
        subscription = {"endpoint": f"{receiver.url}/bob", "keys": browser.keys}
        page.add_init_script(PUSH_MANAGER % json.dumps(subscription))
        page.goto(lobby)
        page.get_by_role("button", name="Tell me on this device").click()
        expect(page.get_by_text("This device will tell you").first).to_be_visible()
        expect(page.locator("#ask-how")).to_have_count(0)
        page.goto("/settings/notices/")
        expect(page.get_by_text("Push is on for this device.")).to_be_visible()

        page.goto("/inbox/")
        server.run(TELL.format("turn", lobby))
        [request] = wait_for(lambda: receiver.requests, "the push")
    finally:
        receiver.stop()
    key = page.evaluate("localStorage.key0").replace("+", "-").replace("/", "_").rstrip("=")
    assert signed_claims(request, key)["aud"] == receiver.url

    # Play the push service: hand what the site sent to the real service worker.
    page.evaluate(WORKER_IS_ACTIVE)
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: workers.extend(news["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.title() and workers, "the service worker")
    push = {"origin": server.url, "data": json.dumps(browser.decrypt(request.body))}
    devtools.send(
        "ServiceWorker.deliverPushMessage", {**push, "registrationId": workers[0]["registrationId"]}
    )
    expect(page).to_have_title(re.compile(r"^\(1\) Inbox"))
    assert wait_for(lambda: page.evaluate(SHOWN)) == [["News for Bob", "Row 3.", lobby]]
    expect(page.locator("#inbox-link .badge")).to_have_text("1")
    expect(page.get_by_role("link", name="News for Bob")).to_be_visible()
    page.goto(page.context.service_workers[0].evaluate(TAP))
    expect(page).to_have_url(server.url + lobby)

    page.context.service_workers[0].evaluate(WITHOUT_TAGS, lobby)
    wait_for(lambda: sorted(shown[0] for shown in page.evaluate(SHOWN)) == ["Elsewhere", "Newer"])


def test_only_an_iphone_that_can_have_push_is_led_to_the_home_screen(serve, phones, mailbox):
    server = serve(XMAS_SMTP_URL=mailbox.url)
    token = server.run("result = token_for(make_player('Bob'))")
    old = phones(server.url, token, user_agent=IPHONE)
    old.goto("/settings/notices/")
    expect(old.get_by_text("need iOS 16.4 or newer. On this device, choose e-mail")).to_be_visible()
    expect(old.get_by_text("Tell me on this iPhone")).to_be_hidden()
    new = phones(server.url, token, user_agent=IPHONE.replace("16_3", "16_4").replace(".3", ".4"))
    new.goto("/settings/notices/")
    expect(new.get_by_text("Tell me on this iPhone")).to_be_visible()


def test_the_badge_keeps_current_and_the_offline_page_stands_in(serve, phones):
    server = serve()
    page = phones(server.url, server.run("result = token_for(make_player('Bob'))"))
    page.clock.install()
    page.goto("/inbox/")
    server.run(TELL.format("over", "/settings/notices/"))
    page.clock.fast_forward(31_000)
    expect(page).to_have_title("(1) Inbox · Xmas")
    page.get_by_role("link", name="News for Bob").click()
    expect(page).to_have_title("Notices · Xmas")  # read by looking at it
    expect(page.locator("#inbox-link .badge")).to_be_hidden()

    page.evaluate(WORKER_IS_ACTIVE)
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(({ url }) => new URL(url).pathname);
    }""")
    assert [path for path in kept if not path.startswith("/static/")] == ["/offline/"]
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("/inbox/")
    expect(page.get_by_role("heading", name="You are snowed in")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 238, 220)")
    page.wait_for_function("() => document.querySelector('main .art').getBBox().width > 0")


def test_the_test_button_waits_for_the_real_result(serve, phones, mailbox):
    server = serve(XMAS_SMTP_URL=mailbox.url)
    token = server.run("result = token_for(make_player('Bob', email='bob@example.org'))")
    page = phones(server.url, token)
    page.goto("/settings/notices/")
    for refusal, words in [("554 Blocked", "The test was not sent"), (None, "was accepted")]:
        mailbox.refusal = refusal
        page.get_by_role("button", name="Send a test").click()
        expect(page.locator(".messages")).to_contain_text(words)
    assert len(mailbox.messages) == 1
