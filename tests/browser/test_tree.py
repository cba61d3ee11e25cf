import re
from random import Random

import pytest
from playwright.sync_api import expect

from harness.access import PHONES
from harness.journeys import host_table, join_table, start_table, take_a_turn, tap, whose_turn
from harness.server import wait_for

NAMES = ("Wendy", "Bob", "Poki")
TWO_PLAYERS = """
from harness.tree_games import *
game = new_game()
result = [game.get_absolute_url(), *(token_for(each.player) for each in game.seats.all())]
"""


def test_three_players_finish_a_game_across_a_restart(serve, phones, mailbox):
    server = serve(XMAS_SMTP_URL=mailbox.url, XMAS_TURN_NOTICE_DELAY="0")
    pages = [phones(server.url, reduced_motion="reduce") for _name in NAMES]
    path = host_table(
        pages[0], "tree", NAMES[0], lambda page: page.select_option("#id_option", "3", force=True)
    )
    for page, name in zip(pages[1:], NAMES[1:], strict=True):
        join_table(page, path, name)
    server.run("""
        from games.tables.models import Game
        Game.objects.update(seed="tinsel 7")  # a deal that makes for a short game
        for player in Player.objects.all():
            player.email = f"{player.name.lower()}@example.com"
            player.save()
    """)
    start_table(pages[0])

    def turn_mail(name):
        mail = mailbox.to(f"{name.lower()}@")
        return [each for each in mail if re.match("Your (last )?turn", each["Subject"])]

    moves = 0
    while page := whose_turn(pages, moves):
        take_a_turn(page)
        moves += 1
        if moves in (1, 2, 3, 4):
            # The next player's page is open and current, but nobody has touched it.
            name = NAMES[pages.index(whose_turn(pages, moves))]
            wanted = 2 if moves == 4 else 1
            wait_for(lambda name=name, n=wanted: len(turn_mail(name)) >= n, "a turn e-mail")
            assert path in turn_mail(name)[-1].get_body(["plain"]).get_content()
        if moves == 3:
            server.kill()
            server.start()

    assert moves > 4
    titles = sorted(page.locator("#result-title").inner_text() for page in pages)
    assert titles.count("You win!") == 1
    for page in pages:
        page.get_by_role("link", name="History").first.click()
        expect(page.locator(f"main a[href^='{path}']").first).to_be_visible()


def test_moves_without_javascript_by_keyboard_and_under_a_finger(serve, phones):
    server = serve()
    path, wendy_token, bob_token = server.run(TWO_PLAYERS)

    # Wendy has no JavaScript.
    plain = phones(server.url, wendy_token, java_script_enabled=False)
    bob = phones(server.url, bob_token, has_touch=False, is_mobile=False)
    for page in (plain, bob):
        page.goto(path)
    bob.evaluate("""new MutationObserver(() => {
        window.flew ||= Boolean(document.querySelector('.flying'));
    }).observe(document.body, {childList: true})""")

    # Her move reaches Bob while his finger is down, and waits for him to lift it.
    plain.locator("#row-2").click()
    plain.locator(".hand button:enabled").first.click()
    bob.locator("#status").hover()
    bob.mouse.down()
    with bob.expect_response(lambda response: f"{path}tree/?" in response.url):
        plain.get_by_role("button", name="Take row 2").click()
    expect(plain.locator("#status")).to_have_text("Bob to play")
    expect(bob.locator("#status")).to_have_text("Wendy to play")
    bob.mouse.up()
    expect(bob.locator("#status")).to_have_text("Your turn")
    expect(bob.locator("#announcer")).to_contain_text("Wendy took row 2")
    wait_for(lambda: bob.evaluate("window.flew"), "cards to fly")

    # Bob has only a keyboard, and chat does not disturb his choice.
    def tab_to(selector):
        for _press in range(40):
            bob.keyboard.press("Tab")
            if bob.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"the keyboard cannot reach {selector}")

    tab_to("#row-2")
    bob.keyboard.press("Enter")
    expect(bob.locator("#row-2[aria-pressed=true]")).to_be_focused()
    expect(bob.locator("#announcer")).to_contain_text("Take row 2")
    plain.locator("#open-talk").click()
    plain.locator("#chat-text").fill("No rush")
    plain.locator("#chat-send").click()
    expect(bob.locator("#chat-unread")).to_have_text("1")
    expect(bob.locator("#row-2[aria-pressed=true]")).to_be_focused()
    tab_to("#confirm")
    bob.keyboard.press("Enter")
    expect(bob.locator("#status")).to_have_text("Wendy to play")
    expect(bob.locator("#action")).to_be_focused()
    tap(bob, "open-talk")
    expect(bob.locator("#chat-unread")).to_be_hidden()

    # Wendy chooses with no line at all, and the hand holds still.
    wendy = phones(server.url, wendy_token, viewport=PHONES[0])
    wendy.goto(path)
    hand = wendy.locator(".hand").bounding_box()
    wendy.route("**/tree/**", lambda route: route.abort())
    wendy.locator("#row-3").tap()
    wendy.locator(".hand button:enabled").last.tap()
    expect(wendy.locator("#confirm")).to_be_enabled()
    assert wendy.locator(".hand").bounding_box() == hand
    wendy.unroute("**/tree/**")
    wendy.locator("#confirm").dblclick()
    expect(wendy.locator("#status")).to_have_text("Bob to play")
    expect(wendy.locator("#note")).to_have_count(0)
    expect(wendy.locator("#news")).to_contain_text("You took row 3")

    # The whole log is fetched as she opens it.
    wendy.locator("#open-moves").tap()
    expect(wendy.locator("#log li").first).to_contain_text("You took row 3")
    wendy.get_by_role("button", name="Back to the table").tap()
    expect(wendy.locator(".hand")).to_be_visible()
    tap(wendy, "open-tracker")
    expect(wendy.locator(".hand")).to_be_hidden()
    wendy.go_back()
    expect(wendy.locator(".hand")).to_be_visible()


RICH_HAND = """
from harness.tree_games import *
def is_rich(now):
    hand = now.hands[0]
    return now.turn == 0 and hand.count("santa") >= {santas} and len(hand) > {cards}
game = play_until(new_game(["Wendy", "Bob", "Poki"], option=20, seed={seed!r}), is_rich)
result = [game.get_absolute_url(), token_for(seat(game, 0).player)]
"""
# What a board shows and would send, as drawn by the script and by the server for the same tap.
TAP_BOTH_WAYS = """async (pick) => {
  const read = (page) => [...page.querySelectorAll(`button[name=tap], .loss, #preview, #news,
      #confirm, #undecided, #decided, #set-size, #set-size .heap, #dock, [data-draft] input`)]
    .filter((each) => !each.closest("#set-size[hidden] *"))
    .map((each) => [
      each.id, each.className, each.hidden, each.disabled, each.name, each.value,
      each.ariaPressed, each.ariaCurrent, each.ariaDisabled, each.dataset.size, each.dataset.set,
      each.matches("div, form") || each.textContent.replace(/\\s+/g, ""),
      each.matches("div, form") || each.querySelector(".card")?.dataset.card,
    ].join());
  const buttons = [...document.querySelectorAll("button[name=tap]:enabled")]
    .filter((each) => each.offsetParent)
    .flatMap((each) => Array(each.matches(".branch") ? 1 : 4).fill(each));
  const button = buttons[Math.floor(pick * buttons.length)];
  const asked = new URLSearchParams(new FormData(document.getElementById("choice")));
  asked.set("tap", button.value);
  button.click();
  const html = await (await fetch(`?${asked}`)).text();
  return [button.value, read(document), read(new DOMParser().parseFromString(html, "text/html"))];
}"""


@pytest.mark.parametrize(
    "hand",
    [
        {"santas": 1, "cards": 6, "seed": "holly"},
        {"santas": 3, "cards": 2, "seed": "ivy 7252"},
    ],
)
def test_the_script_draws_what_the_server_would_for_any_taps(serve, phones, hand):
    server, random, tapped = serve(), Random(1), set()
    path, token = server.run(RICH_HAND.format(**hand))
    page = phones(server.url, token)
    page.goto(path)
    for _ in range(200):
        value, by_script, by_server = page.evaluate(TAP_BOTH_WAYS, random.random())
        assert by_script == by_server, value
        tapped.add(value.partition("-")[0])
    assert tapped == {"row", "slot", "card", "best", "clear", "more", "fewer", "wild", "tame"}


WATCH_EFFECTS = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
new MutationObserver(() => {
  window.banner ||= document.querySelector("#table .tree .moment-banner")?.textContent;
  window.flew ||= Boolean(document.querySelector(".flying"));
}).observe(document, { childList: true, subtree: true });
"""
HOLD_FLIGHTS = """
new MutationObserver(() => {
  for (const card of document.querySelectorAll(".flying")) card.getAnimations()[0].pause();
}).observe(document, { childList: true, subtree: true });
"""


@pytest.mark.parametrize("switched_on", [True, False])
def test_scoring_has_motion_and_sound_unless_they_are_switched_off(serve, phones, switched_on):
    server = serve()
    path, token = server.run(RICH_HAND.format(santas=1, cards=6, seed="holly"))
    page = phones(server.url, token)
    page.add_init_script(WATCH_EFFECTS)
    page.goto(path)
    tap(page, "open-menu")
    for switch in ("Sound", "Moving cards"):
        page.get_by_label(switch, exact=True).set_checked(switched_on)
    page.reload()
    best = page.locator("#best").bounding_box()
    tap(page, "best")
    assert page.locator("#clear").bounding_box() == best  # so a slow double tap confirms nothing
    tap(page, "confirm")
    expect(page.locator("#news")).to_contain_text("You scored")
    page.wait_for_timeout(100)
    notes, banner, flew = page.evaluate("[notes, window.banner, window.flew]")
    assert [notes > 1, "You scored" in (banner or ""), flew] == [switched_on] * 3


def test_a_choosing_tap_clears_away_the_cards_of_the_last_move(serve, phones):
    server = serve()
    path, wendy_token, bob_token = server.run(TWO_PLAYERS)
    wendy, bob = phones(server.url, wendy_token), phones(server.url, bob_token)
    bob.add_init_script(HOLD_FLIGHTS)
    for page in (wendy, bob):
        page.goto(path)
    tap(wendy, "row-2", "confirm")
    expect(bob.locator(".flying").first).to_be_attached()
    bob.locator("#row-1").tap()
    assert bob.locator(".flying").count() == 0


def test_a_lost_seat_is_asked_for_and_noticed_without_scrolling(serve, phones):
    server = serve()
    path, wendy_token, _bob_token = server.run(TWO_PLAYERS)
    wendy, stranger = phones(server.url, wendy_token), phones(server.url)
    for page in (wendy, stranger):
        page.goto(path)
    expect(wendy.locator("#seat-help")).to_be_hidden()

    way_back = stranger.get_by_role("link", name="I already have a seat")
    expect(way_back).to_be_in_viewport(ratio=1)
    way_back.click()
    stranger.get_by_role("link", name="Bob").click()
    stranger.get_by_role("button", name="Ask Wendy for a link").click()
    expect(wendy.locator("#words").get_by_text("may be locked out")).to_be_in_viewport()
