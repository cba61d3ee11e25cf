import re

from playwright.sync_api import expect

from harness.journeys import host_table, join_table, start_table
from harness.server import wait_for

NAMES = ("Wendy", "Bob", "Poki")
TWO_PLAYERS = """
from harness.tree_games import *
game = new_game()
result = [game.get_absolute_url(), *(token_for(each.player) for each in game.seats.all())]
"""


def whose_turn(pages, moves):
    """Every open page catches up by itself. Returns the one whose turn it is, if any."""
    for page in pages:
        expect(page.locator("[form=choice][name=seen]")).to_have_value(str(moves))
    return next((page for page in pages if page.locator("#row-1").count()), None)


def take_a_turn(page):
    """Score if that reaches the target of 3. Otherwise take the lowest row within reach."""
    best = page.locator("#best")
    if best.count() and int(re.search(r"\d+", best.inner_text())[0]) >= 3:
        best.click()
    else:
        row = page.locator("button.branch:enabled").last
        price = int(row.get_attribute("id")[-1]) - 1
        row.click()
        for paid in range(price):
            expect(page.locator(f"#slot-{paid + 1}.next")).to_be_visible()
            page.locator(".hand button:not(.spent)").first.click()
    page.locator("#confirm:enabled").click()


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

    assert moves == 9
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
    bob.locator("#log-title").click()
    plain.locator("#row-2").click()
    plain.locator(".hand button").first.click()
    bob.locator("#status").hover()
    bob.mouse.down()
    with bob.expect_response(lambda response: f"{path}tree/?" in response.url):
        plain.get_by_role("button", name="Take row 2").click()
    expect(plain.locator("#status")).to_have_text("Bob to play")
    expect(bob.locator("#status")).to_have_text("Wendy to play")
    bob.mouse.up()
    expect(bob.locator("#status")).to_have_text("Your turn")
    expect(bob.locator("#announcer")).to_contain_text("Wendy took row 2")
    expect(bob.locator("#log")).to_have_attribute("open", "")
    expect(bob.locator("#log")).to_contain_text("Wendy took row 2")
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
    plain.locator("#chat-text").fill("No rush")
    plain.locator("#chat-send").click()
    expect(bob.locator("#chat")).to_contain_text("No rush")
    expect(bob.locator("#row-2[aria-pressed=true]")).to_be_focused()
    tab_to(".hand button")
    bob.keyboard.press("Space")
    expect(bob.locator("#announcer")).to_contain_text("You will hold")
    tab_to("#confirm")
    bob.keyboard.press("Enter")
    expect(bob.locator("#status")).to_have_text("Wendy to play")
    expect(bob.locator("#action")).to_be_focused()

    # On a slow line, Wendy's quick taps all count, and it all fits one screen.
    wendy = phones(server.url, wendy_token)
    wendy.goto(path)
    wendy.evaluate("scrollTo(0, 20)")
    hand = wendy.locator(".hand").bounding_box()
    held = []
    wendy.route("**/tree/?*tap=row*", lambda route: held.append(route))
    wendy.locator("#row-3").tap()
    wendy.locator(".hand button").first.tap()
    wendy.locator(".hand button").last.tap()
    held[0].continue_()
    expect(wendy.locator("#confirm")).to_be_enabled()
    assert wendy.locator(".hand").bounding_box() == hand
    for part in ("#status", "#confirm"):
        expect(wendy.locator(part)).to_be_in_viewport(ratio=1)
    assert (
        wendy.locator("#prompt").bounding_box()["y"] < wendy.locator("#confirm").bounding_box()["y"]
    )
    wendy.locator("#confirm").dblclick()
    expect(wendy.locator("#status")).to_have_text("Bob to play")
    expect(wendy.locator("#note")).to_have_count(0)
    expect(bob.locator("[form=choice][name=seen]")).to_have_value("3")

    # Her log was folded while she moved, and catches up as she opens it.
    wendy.locator("#log-title").tap()
    expect(wendy.locator("#log li").first).to_contain_text("You took row 3")
    expect(wendy.locator("#log li").first).to_be_visible()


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
    stranger.get_by_role("listitem").filter(has_text="Bob").get_by_role("button").click()
    expect(wendy.get_by_text("may be locked out").first).to_be_in_viewport()
