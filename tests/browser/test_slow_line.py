"""Pages refresh themselves while people tap. Answers are held back here, so the two always meet."""

import pytest
from playwright.sync_api import expect

from harness.journeys import DOUBLE_TAP_MS, host_table, join_table, tap

AGAINST_A_BOT = """
from harness.tree_games import *
game = new_game(["Wendy"], bots=["elf"])
result = [game.get_absolute_url(), token_for(seat(game, 0).player)]
"""
IN_A_LOBBY = """
from harness.factories import make_lobby
game = make_lobby()
result = [game.get_absolute_url(), token_for(game.host)]
"""
TAP = """(button, seconds) => {
    const tap = new MouseEvent(
        "click", {bubbles: true, cancelable: true, detail: 1, clientX: 200, clientY: 500});
    Object.defineProperty(tap, "timeStamp", {value: seconds * 1000});
    return button.dispatchEvent(tap);
}"""


class SlowLine:
    """Holds back the answer to a page's next request for `pattern`."""

    def __init__(self, page, pattern):
        self.page, self.held = page, None
        page.route(pattern, self._hold, times=1)

    def _hold(self, route):
        self.held = (route, route.fetch())

    def wait(self):
        for _ in range(1500):
            if self.held:
                return self
            self.page.wait_for_timeout(20)
        raise AssertionError("the page never asked")

    def deliver(self):
        route, response = self.held
        route.fulfill(response=response)


def redraw(page):
    """Begin a refresh that brings a whole new board, as one after another player's move does."""
    line = SlowLine(page, "**/tree/?*")
    page.evaluate("""() => {
        document.getElementById("choice").elements.stamp.value = "old";
        document.body.dispatchEvent(new CustomEvent("table-changed"));
    }""")
    return line.wait()


@pytest.fixture
def board(serve, phones):
    server = serve()
    path, token = server.run(AGAINST_A_BOT)
    page = phones(server.url, token, reduced_motion="reduce")
    page.goto(path)
    return page


def test_a_hint_a_move_and_resigning_each_outlast_a_refresh(board):
    line = redraw(board)
    tap(board, "hint")
    expect(board.get_by_text("Thinking…")).to_be_visible()
    line.deliver()
    expect(board.locator("#hint-words")).to_contain_text("the coach’s move")
    expect(board.locator("#hint-words")).to_be_in_viewport(ratio=0.99)

    line = redraw(board)
    tap(board, "confirm")
    line.deliver()
    expect(board.locator("[form=choice][name=seen]")).to_have_value("2")

    tap(board, "open-menu")
    line = redraw(board)
    board.once("dialog", lambda dialog: dialog.accept())
    board.get_by_role("button", name="Resign").click()
    line.deliver()
    expect(board.get_by_role("button", name="Review my game")).to_be_visible()
    expect(board.locator("#result-title")).to_be_in_viewport(ratio=1)
    expect(board.locator("#ending .chip", has_text="Resigned")).to_be_visible()


def test_taps_outlast_a_refresh_and_a_move_on_its_way_cannot_be_changed(board):
    tap(board, "row-1")
    line = redraw(board)
    tap(board, "row-2")
    before = board.locator("#confirm").element_handle()
    line.deliver()
    before.wait_for_element_state("hidden")
    expect(board.locator("#confirm")).to_have_text("Take row 2")

    line = SlowLine(board, "**/move/")
    tap(board, "confirm")
    line.wait()
    tap(board, "row-3")
    expect(board.locator("#confirm")).to_have_text("Take row 2")
    line.deliver()
    expect(board.locator("[form=choice][name=seen]")).to_have_value("2")
    expect(board.locator("#note")).to_have_count(0)


def test_a_double_tap_confirms_nothing_though_the_browser_does_not_count_taps(serve, phones):
    server = serve()
    path, token = server.run(AGAINST_A_BOT.replace('["elf"]', '["elf"], seed="holly 5999"'))
    page = phones(server.url, token)
    page.goto(path)
    page.locator("#best").evaluate(TAP, 0)
    assert not page.locator("#confirm").evaluate(TAP, 0.3)
    expect(page.locator("[form=choice][name=seen]")).to_have_value("0")
    assert page.locator("#confirm").evaluate(TAP, 1)
    expect(page.locator("[form=choice][name=seen]")).to_have_value("2")


def test_a_touch_chooses_once_and_a_finger_that_slides_chooses_nothing(board):
    board.evaluate("window.clicks = 0; addEventListener('click', () => clicks++)")
    row, screen = board.locator("#row-1"), board.context.new_cdp_session(board)
    box = row.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, points in (
        ("Start", [{"x": x, "y": y}]),
        ("Move", [{"x": x + 60, "y": y}]),
        ("End", []),
    ):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    board.tap("#row-2")
    board.wait_for_timeout(DOUBLE_TAP_MS)  # for the browser's own click, if it sent one
    expect(board.locator("#row-2")).to_have_attribute("aria-pressed", "true")
    assert board.evaluate("clicks") == 1


def test_a_drumming_finger_does_not_play_the_move_that_appears_under_it(board):
    def tap(selector, seconds):
        """Whether a tap on one spot at that time got through."""
        return board.locator(selector).evaluate(TAP, seconds)

    line = SlowLine(board, "**/hint/")
    tap("#hint", 0)
    line.wait()
    tap("#hint", 0.7)
    line.deliver()
    expect(board.locator("#hint-words")).to_contain_text("the coach’s move")
    assert [tap("#confirm", seconds) for seconds in (1.4, 2.1, 5)] == [False, False, True]
    expect(board.locator("[form=choice][name=seen]")).to_have_value("2")


def test_a_lobby_keeps_every_tap_and_word_and_misses_no_news(serve, phones):
    server = serve()
    wendy, bob, poki = (phones(server.url) for _ in range(3))
    path = host_table(wendy, "tree", "Wendy")
    seats = wendy.locator(".seats li")

    # Poki arrives while the news of Bob is on its way.
    line = SlowLine(wendy, "**/lobby/?*")
    join_table(bob, path, "Bob")
    line.wait()
    with wendy.expect_request("**/chat/?*"):
        join_table(poki, path, "Poki")
    line.deliver()
    expect(seats).to_have_count(3, timeout=10_000)  # well before the half-minute poll

    line = SlowLine(wendy, "**/lobby/?*")
    poki.once("dialog", lambda dialog: dialog.accept())
    poki.get_by_role("button", name="Leave the table").click()
    line.wait()
    for level in ("level-1", "level-1", "level-8"):  # a double tap adds one
        wendy.locator(f"button[value={level}]").click()
    line.deliver()
    expect(seats).to_contain_text(["Wendy", "Bob", "Level 1", "Level 8"])
    expect(seats).to_have_count(4)

    wendy.locator("button[value=level-1]").evaluate(
        "button => button.scrollIntoView({block: 'center'})"
    )
    wendy.locator("button[value=level-1]").tap()
    expect(seats).to_have_count(5)
    expect(wendy.locator("#start")).to_be_in_viewport()

    line = SlowLine(wendy, "**/chat/say/")
    message = wendy.get_by_label("Your message")
    message.fill("Hello!")
    message.press("Enter")
    line.wait()
    wendy.keyboard.type(" Ready?")
    line.deliver()
    expect(message).to_have_value("Ready?")

    # The server fails once, and nothing more happens at the table.
    expect(bob.locator(".chat-line")).to_have_count(1)
    bob.route("**/chat/?*", lambda route: route.fulfill(status=502), times=1)
    message.press("Enter")
    expect(bob.locator(".chat-line")).to_contain_text(["Hello!", "Ready?"])


def test_a_lobby_holds_still_under_a_finger_and_an_open_list(serve, phones):
    server = serve()
    wendy = phones(server.url, has_touch=False, is_mobile=False)
    path = host_table(wendy, "rush", "Wendy")
    seats = wendy.locator(".seats li")
    guests = {name: phones(server.url) for name in ("Bob", "Poki")}
    for name, page in guests.items():
        page.goto(path)
        page.get_by_label("Your name").fill(name)

    def arrives(name):
        with wendy.expect_response("**/lobby/?*") as answer:
            guests[name].get_by_role("button", name="Sit down").click()
        answer.value.finished()

    head_start = wendy.get_by_label("Head start for Wendy")
    head_start.click()
    arrives("Bob")
    expect(seats).to_have_count(1)
    head_start.select_option(index=1)
    expect(seats).to_have_count(2)
    expect(wendy.get_by_text("This makes the game unrated.")).to_be_visible()

    wendy.keyboard.press("Escape")
    wendy.locator("#start").hover()
    wendy.mouse.down()
    arrives("Poki")
    wendy.mouse.up()
    expect(wendy.locator("#lobby-seats")).to_have_count(0)


def test_chat_lines_entered_while_one_is_under_way_follow_it(serve, phones):
    server = serve()
    path, token = server.run(IN_A_LOBBY)
    wendy = phones(server.url, token)
    wendy.goto(path)
    message = wendy.get_by_label("Your message")
    line = SlowLine(wendy, "**/chat/say/")
    message.fill("One")
    message.press("Enter")
    line.wait()
    wendy.keyboard.type("\n Two\nThree\nFo")
    line.deliver()
    expect(wendy.locator(".chat-line p > bdi")).to_have_text(["One", "Two", "Three"])
    expect(message).to_have_value("Fo")

    wendy.route("**/chat/say/", lambda route: route.abort(), times=1)
    wendy.keyboard.type("ur\n")
    expect(wendy.locator("#toast")).to_contain_text("did not go through")
    expect(message).to_have_value("Four")
    message.press("Enter")
    expect(wendy.locator(".chat-line")).to_have_count(4)


@pytest.mark.parametrize(
    ("path", "region", "event"),
    [("/", "#games", "visibilitychange"), ("/inbox/", "#notices", "inbox-changed")],
)
def test_the_home_page_and_the_inbox_hold_still_under_a_finger(serve, phones, path, region, event):
    server = serve()
    wendy = phones(server.url, server.run(IN_A_LOBBY)[1])
    wendy.goto(path)
    before = wendy.locator(region).element_handle()
    wendy.locator(f"{region} a").first.dispatch_event("pointerdown")
    wendy.evaluate(
        """name => new Promise(done => {
            addEventListener("htmx:afterRequest", () => done());
            document.body.dispatchEvent(new Event(name, {bubbles: true}));
        })""",
        event,
    )
    assert before.evaluate("region => region.isConnected")
    wendy.locator(f"{region} a").first.dispatch_event("pointercancel")
    before.wait_for_element_state("hidden")
