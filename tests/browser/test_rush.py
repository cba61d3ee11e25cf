"""Christmas Rush in real browsers, against the real server."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.access import NARROWEST
from harness.journeys import host_table, join_table, start_table
from harness.rush_client import FOUR_AT_ONCE, make_tables, stored_moves

TV = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}

SHORT_GAME = "quick-684"  # a seed with which AUTOPLAY soon makes each four

# Plays by pressing the page's own buttons. No two players collect the same numbers.
AUTOPLAY = """([me, players]) => setInterval(() => {
  const find = (selector) => document.querySelector(selector);
  const { phase, tip } = find("#table").dataset;
  if (phase === "race" || tip === "four") return find("#token").click();
  const cards = [...document.querySelectorAll("#hand .card")];
  if (phase !== "passing" || cards.length < 4) return;
  const names = cards.map((card) => card.dataset.card);
  const worth = (name) => name % players === me ? names.filter((n) => n === name).length : 0;
  const spare = cards.reduce((a, b) => (worth(b.dataset.card) < worth(a.dataset.card) ? b : a));
  spare.closest("button").click();
  const words = `#say:not([hidden]) [data-say="${spare.dataset.card}"], #sing:not([hidden]) button`;
  find(words)?.click();
}, 70)"""
MEASURE_BUBBLES = """() => new MutationObserver(() => {
  const bubble = document.querySelector(".bubble");
  if (!bubble) return;
  for (const animation of bubble.getAnimations()) animation.finish();
  const { top, left, right, bottom } = bubble.getBoundingClientRect();
  window.margin = { px: Math.min(top, left, innerWidth - right, innerHeight - bottom) };
}).observe(document.body, { childList: true, subtree: true })"""
KEEP_THE_ELF_AWAY = """() => setInterval(() => {
  document.querySelector("#floor").dispatchEvent(new Event("pointerdown"));
}, 100)"""
DRIFT = """(ms) => Object.defineProperty(Event.prototype, "timeStamp", {
  get: () => performance.now() + ms,
})"""


SING_AT_ONCE = "sing-21"  # a seed whose first deal gives seat 0 the sing card
SCROOGE_AT_ONCE = "first-rush-28455"  # and this one the Scrooge card
# The browser under test has no voices.
A_VOICE = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-US", localService: true }];
speechSynthesis.speak = ({ text }) => spoken.push(text);"""


def reaches(page, phase):
    expect(page.locator("#table")).to_have_attribute("data-phase", phase)


def ready(pages):
    for page in pages:
        page.get_by_role("button", name="I’m ready").tap()
    for page in pages:
        reaches(page, "passing")


def hand(page):
    return page.locator("#hand .card").evaluate_all("cards => cards.map(c => c.dataset.card)")


def place_of(page):
    return page.locator(".ring .mine").get_attribute("id")


def targets(page):
    return [each.bounding_box() for each in page.locator("#token, #hand button").all()]


def test_four_players_finish_a_game_and_see_it_in_their_history(serve, phones):
    server = serve()
    names = ("Wendy", "Zoë", "小明", "O'Brien")
    pages = [phones(server.url, reduced_motion="reduce") for _name in names]
    path = host_table(pages[0], "rush", names[0])
    server.run(f"from games.tables.models import Game\nGame.objects.update(seed={SHORT_GAME!r})")
    for page, name in zip(pages[1:], names[1:], strict=True):
        join_table(page, path, name)
    start_table(pages[0])
    ready(pages)
    for number, page in enumerate(sorted(pages, key=place_of)):
        page.evaluate(AUTOPLAY, [number, len(pages)])

    for page in pages:
        expect(page.locator("#result")).to_be_visible(timeout=240_000)
    assert sum(page.get_by_text("You win!").count() > 0 for page in pages) == 1
    moves = stored_moves(server, path.split("/")[2])
    assert sum("race" in move for move in moves) == 3
    for page in pages:
        page.get_by_role("link", name="History").first.click()
        expect(page.locator(f"main a[href^='{path}']").first).to_be_visible()


def test_a_big_screen_runs_the_table_for_phones_on_an_insecure_origin(serve, phones):
    server = serve()
    screen = phones(server.insecure_url, **TV)
    screen.goto("/new/rush/")
    screen.locator("button[name=screen]").click()
    expect(screen.get_by_role("img", name="QR code for http://party.test")).to_be_visible()
    assert screen.evaluate("isSecureContext") is False
    path = re.search(r"/g/\w+/", screen.url)[0]
    server.run(f"from games.tables.models import Game\nGame.objects.update(seed={FOUR_AT_ONCE!r})")
    pages = [phones(server.insecure_url) for _player in range(3)]
    for page, name in zip(pages, ("Nan", "Nan", "Bob"), strict=True):
        join_table(page, path, name, namesake=page is pages[1])
    expect(screen.locator(".arrivals bdi")).to_have_text(["Nan", "Nan 2", "Bob"])
    screen.get_by_role("button", name="Start the game").click()
    ready(pages)

    first, quick, slow = sorted(pages, key=place_of)
    expect(screen.locator(".laid i").first).to_be_visible()
    assert screen.locator(".card-number").count() == 0
    first.locator("#token").tap()
    reaches(quick, "race")
    quick.keyboard.press("Space")
    expect(screen.locator(".finish .lost bdi")).to_have_text(slow.locator(".mine bdi").inner_text())
    expect(slow.get_by_role("button", name="Bravo!")).to_be_visible()

    screen.get_by_role("button", name="Menu").click()
    name = quick.locator(".mine .sitter bdi").inner_text()
    suspect = screen.locator("#scrooges details", has=screen.get_by_text(name, exact=True))
    suspect.locator("summary").click()
    suspect.get_by_role("button", name="Yes, put them out").click()
    expect(screen.locator(".podium > li")).to_have_count(3)

    for page in pages:
        page.get_by_role("button", name="Rematch").click()
    reaches(screen, "ready")
    assert path not in screen.url


def test_a_phone_goes_offline_and_then_the_server_is_killed(serve, phones):
    server = serve()
    (table,) = make_tables(server, seats=3, seed=FOUR_AT_ONCE, option=3)
    first, second, third = pages = [phones(server.url, token) for token in table["tokens"]]
    for page in pages:
        page.goto(f"/g/{table['slug']}/")
    ready(pages)

    # Nothing comes to the third seat while the second waits, so its hand must stay as it is.
    second.evaluate(KEEP_THE_ELF_AWAY)
    third.wait_for_timeout(200)
    third.locator("#hand button:has(.card-number)").first.tap()
    expect(third.locator("#tip")).to_have_attribute("data-tip", "wait")
    before = hand(third)
    third.context.set_offline(True)
    expect(third.locator("#connection")).to_contain_text("Reconnecting")
    expect(first.locator("#seat-2")).to_contain_text("Away")
    third.locator("#token").tap()
    third.context.set_offline(False)
    expect(third.locator("#connection")).to_be_hidden()
    expect(first.locator("#seat-2")).not_to_contain_text("Away")
    assert hand(third) == before
    assert first.locator(".lumps").count() == 0
    third.evaluate("dispatchEvent(new Event('pagehide'))")
    assert hand(third) == []
    third.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(third.locator("#hand .card")).to_have_count(len(before))
    third.reload()
    reaches(third, "passing")
    assert hand(third) == before

    first.locator("#token").tap()
    reaches(second, "race")
    second.locator("#token").tap()
    expect(third.locator("#headline")).to_contain_text("You lose a life")
    reaches(second, "passing")
    server.kill()
    expect(second.locator("#connection")).to_be_visible()
    server.start()
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-deal", "3")
        reaches(page, "passing")
    expect(second.locator("#seat-2").get_by_role("img", name="2 lives")).to_be_visible()
    moves = stored_moves(server, table["slug"])
    assert [move["do"] for move in moves if move["do"] != "pass"] == ["grab", "grab", "redeal"]


def test_a_newcomer_plays_at_once_and_learns_by_keyboard(serve, phones):
    server = serve()
    page = phones(server.url)
    page.goto("/")
    page.locator("form[action='/play/rush/'] .primary").tap()
    ready([page])
    assert len(hand(page)) == 4

    page.goto("/rules/rush/")
    page.get_by_role("button", name="Learn by playing").tap()
    page.get_by_role("button", name="I’m ready").press("Enter")
    expect(page.locator("#tip")).to_contain_text("picture card")
    assert hand(page) == ["5", "9", "10", "scrooge"]
    before = targets(page)
    page.keyboard.press("4")
    expect(page.locator("#shout")).to_have_text("Bah, humbug!")
    assert targets(page) == before
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.locator("#turn")).to_have_attribute("data-turn", "1")
    assert hand(page)[:3] == ["5", "9", "10"]
    expect(page.locator("#announcer")).to_contain_text(hand(page)[3])

    # A second tap, as the next card lands under the finger, must not pass that one too.
    page.wait_for_timeout(250)
    hidden_at_once = page.evaluate("""() => new Promise((done) => {
      const button = document.querySelector("#hand button");
      button.click();
      const hidden = getComputedStyle(button.querySelector(".card")).visibility === "hidden";
      const watch = new MutationObserver(() => {
        watch.disconnect();
        button.click();
        done(hidden && !button.matches(".leaving"));
      });
      watch.observe(button, { childList: true });
    })""")
    assert hidden_at_once
    expect(page.locator("#turn")).to_have_attribute("data-turn", "2")
    assert targets(page) == before


def test_the_quiz_is_answered_by_keyboard(serve, phones):
    server = serve()
    (table,) = make_tables(server, seats=2, seed=SCROOGE_AT_ONCE, settings={"quiz": True})
    page, _other = pages = [phones(server.url, token) for token in table["tokens"]]
    for each in pages:
        each.goto(f"/g/{table['slug']}/")
    ready(pages)
    before = targets(page)
    page.keyboard.press("4")
    expect(page.get_by_role("button", name="Merry Christmas!")).to_be_focused()
    assert targets(page) == before
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#turn")).to_have_attribute("data-turn", "1")
    expect(page.locator("#hand button").nth(3)).to_be_focused()


def test_a_host_chooses_points_and_a_picture_card_is_spoken_on_every_phone(serve, phones):
    server = serve()
    pages = [phones(server.url, reduced_motion="reduce") for _player in range(2)]

    def choose(page):
        expect(page.get_by_label("Number of hands")).to_be_hidden()
        page.get_by_label("For points").check()
        expect(page.get_by_role("group", name="Lives")).to_be_hidden()
        page.get_by_label("Number of hands").select_option("1")

    for page in pages:
        page.add_init_script(A_VOICE)
    path = host_table(pages[0], "rush", "Wendy", choose)
    server.run(f"from games.tables.models import Game\nGame.objects.update(seed={SING_AT_ONCE!r})")
    join_table(pages[1], path, "Bob")
    start_table(pages[0])
    ready(pages)
    pages.sort(key=place_of)
    pages[0].locator("#hand [data-card=sing]").tap()
    for number, page in enumerate(pages):
        page.wait_for_function("() => window.spoken.includes('Jingle Bells')")
        page.evaluate(AUTOPLAY, [number, len(pages)])
    for page in pages:
        expect(page.locator(".places .figure")).to_have_text(
            ["3 points", "0 points"], timeout=120_000
        )


def test_the_games_name_fits_the_smallest_phone_in_every_language(serve, phones):
    server = serve()
    for locale in ("de", "es", "zh-TW", "en"):
        page = phones(server.url, locale=locale, viewport=NARROWEST)
        page.goto("/")
        page.locator("form[action='/play/rush/'] .primary").tap()
        reaches(page, "ready")
        page.evaluate("document.fonts.ready")
        assert page.locator(".bar h1").evaluate("(h1) => h1.scrollWidth <= h1.clientWidth"), locale
        assert page.locator(".bar").bounding_box()["height"] == 44, locale
        page.context.close()


@pytest.mark.parametrize("drift_ms", [-3_600_000, 3_600_000])
def test_taps_count_and_are_timed_though_the_clock_of_events_has_drifted(serve, phones, drift_ms):
    server = serve()
    (table,) = make_tables(server, seats=3, seed=FOUR_AT_ONCE)
    first, second, _third = pages = [phones(server.url, token) for token in table["tokens"]]
    sent = []
    second.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    for page in pages:
        page.goto(f"/g/{table['slug']}/")
    ready(pages)
    second.evaluate(DRIFT, drift_ms)

    second.wait_for_timeout(200)
    second.locator("#hand button:has(.card-number)").first.tap()
    expect(second.locator("#turn")).to_have_attribute("data-turn", "1", timeout=5000)  # not the elf
    first.locator("#token").tap()
    reaches(second, "race")
    second.locator("#token").tap()
    reaches(second, "result")
    (grab,) = [json.loads(text) for text in sent if '"grab"' in text]
    assert 0 <= grab["ms"] < 60_000


def test_a_long_song_is_typed_in_peace_and_fits_every_screen(serve, phones):
    server = serve()
    (table,) = make_tables(server, seats=2, seed=SING_AT_ONCE)
    path, small = f"/g/{table['slug']}/", {"viewport": {"width": 320, "height": 553}}
    singer, other = (phones(server.url, token, **small) for token in table["tokens"])
    screen, sent = phones(server.url, **TV), []
    singer.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    for page, address in ((screen, f"{path}screen/"), (singer, path), (other, path)):
        page.goto(address)
        page.evaluate(MEASURE_BUBBLES)
    ready([singer, other])
    reaches(singer, "passing")
    singer.locator("#hand [data-card=sing]").tap()
    singer.get_by_label("Another song").fill("W" * 60)
    singer.get_by_role("button", name="Sing", exact=True).tap()
    for page in (screen, other):
        assert page.wait_for_function("() => window.margin").json_value()["px"] >= 0
    assert any('"typing"' in text for text in sent)


def test_the_menu_gets_a_dot_when_someone_asks_for_their_seat(serve, phones):
    server = serve()
    (table,) = make_tables(server, seats=2)
    host, stranger = phones(server.url, table["tokens"][table["host"]]), phones(server.url)
    host.goto(f"/g/{table['slug']}/")
    reaches(host, "ready")
    expect(host.locator("#open-menu.asked")).to_have_count(0)
    seat = server.run(f"""
        from games.tables.models import Seat
        result = Seat.objects.get(number={1 - table["host"]}).pk
    """)
    stranger.goto("/")
    headers = json.loads(stranger.locator("body").get_attribute("hx-headers"))
    stranger.request.post(f"/g/{table['slug']}/seats/ask/", form={"seat": seat}, headers=headers)
    expect(host.locator("#open-menu.asked")).to_be_visible()
