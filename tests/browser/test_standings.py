from playwright.sync_api import expect

SET_UP = """
from django.db import transaction
from games.standings import circles
from harness.results import played

with transaction.atomic():
    people = [make_player(f"Player {n}", account=True) for n in range(12)]
    nan = make_player("Nan", account=True)
    circle = circles.create(nan, "The Frosts")
    games = [played(people[n % 12], nan, circle=circle).slug for n in range(30)]
result = {"nan": token_for(nan), "circle": circle.slug, "games": games}
"""


def test_a_guest_joins_a_circle_and_finds_their_way_round(serve, phones):
    server = serve()
    made = server.run(SET_UP)
    home = f"/c/{made['circle']}/"
    nan = phones(server.url, made["nan"])
    nan.goto(f"{home}people/")
    guest = phones(server.url)
    guest.goto(nan.locator("#invitation-link").inner_text())
    guest.get_by_label("Your name").fill("Zoë")
    guest.get_by_role("button", name="Join the circle").tap()
    guest.wait_for_url(f"**{home}")

    # On a crowded tree the first tap enlarges it, and every ornament then suits a finger.
    ornaments = guest.locator(".fir-window a")
    expect(ornaments).to_have_count(30)
    guest.locator(".fir-window").tap()
    expect(guest.get_by_label("Look closer")).to_be_checked()
    box = ornaments.nth(12).bounding_box()
    assert min(box["width"], box["height"]) >= 44

    # The tree is one tab stop, within which the arrows move.
    guest.get_by_label("Look closer").focus()
    guest.keyboard.press("Tab")
    expect(ornaments.last).to_be_focused()
    for key, index in (("Home", 0), ("ArrowRight", 1), ("ArrowUp", 0)):
        guest.keyboard.press(key)
        expect(ornaments.nth(index)).to_be_focused()
    expect(guest.locator(".fir-caption")).to_contain_text("Player 0 won Christmas Tree")
    with guest.expect_request(f"**/g/{made['games'][12]}/"):
        ornaments.nth(12).tap()

    # Nan is last of thirteen, yet in sight; a filter keeps the focus.
    nan.goto(f"{home}leaderboards/")
    expect(nan.locator(".leaders > .you")).to_be_in_viewport(ratio=0.9)
    nan.get_by_label("Ranked by").focus()
    nan.get_by_label("Ranked by").select_option("games")
    expect(nan.locator(".leaders > li").first).to_contain_text("Nan")
    expect(nan.get_by_label("Ranked by")).to_be_focused()

    # On a short screen her row stays in its place, where it covers nobody.
    short = phones(server.url, made["nan"], viewport={"width": 375, "height": 553})
    short.goto(f"{home}leaderboards/")
    expect(short.locator(".leaders > .you")).not_to_be_in_viewport()

    nan.goto("/history/")
    nan.get_by_text("Filter").tap()
    nan.get_by_label("Opponent").select_option(label="Player 3")
    expect(nan.locator("#listing li")).to_have_count(3)

    nan.goto(f"{home}people/")
    nan.get_by_text("Remove someone").tap()
    nan.once("dialog", lambda dialog: dialog.accept())
    nan.get_by_role("form", name="Zoë").get_by_role("button", name="Remove").tap()
    expect(nan.locator(".members > li")).to_have_count(1)
    assert guest.request.get(home).status == 404
