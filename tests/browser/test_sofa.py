from playwright.sync_api import expect

from harness.access import PHONES, TABLET
from harness.journeys import join_table, start_table, take_a_turn, tap

ON_THE_TABLET = ("Nan", "Zoë", "小明")
# Every hand that a screen ever holds, however briefly, as the seat it was drawn for, the number of
# moves, and how many it holds of each kind. The mover's last look is drawn for no seat.
WATCH_HANDS = """
new MutationObserver(() => {
  for (const hand of document.querySelectorAll(".holding:not([data-watched])")) {
    hand.dataset.watched = "";
    const { seat, seen } = document.getElementById("choice").elements;
    const sizes = [...hand.querySelectorAll(".heap")].map(({ dataset }) => Number(dataset.size));
    if (sizes.length === 8) noteHand([seat.value, Number(seen.value), sizes]);
  }
}).observe(document, { childList: true, subtree: true });
"""
THE_GAME = """
from games.rules.tree import CARDS
from games.tables.models import Game
from games.tables.store import record_of
record = record_of(Game.objects.order_by("pk").first())
positions = record.rules.positions(record.start(), record.moves)
hands = [[[hand.count(card) for card in CARDS] for hand in now.hands] for now in positions]
result = [record.players, [move["seat"] for move in record.moves], hands]
"""
TWO_ON_A_TABLET = """
from harness.people import shared_token
from harness.tree_games import *
game = new_game(["Ann", "Bob"])
result = [game.get_absolute_url(), shared_token(*(each.player for each in game.seats.all()))]
"""


def watched(page):
    hands = []
    page.context.expose_function("noteHand", hands.append)
    page.context.add_init_script(WATCH_HANDS)
    return hands


def test_three_on_a_tablet_one_on_a_phone_a_bot_and_a_tv(serve, phones):
    server = serve()
    tablet = phones(server.insecure_url, viewport=TABLET)
    phone = phones(server.insecure_url, viewport=PHONES[0])
    tv = phones(server.insecure_url, viewport={"width": 1920, "height": 1080}, is_mobile=False)
    held = {page: watched(page) for page in (tablet, phone, tv)}

    tablet.goto("/")
    tablet.get_by_role("link", name="We are all here").tap()
    tablet.get_by_label("Name 1").tap()
    for name in ON_THE_TABLET:
        tablet.keyboard.insert_text(name)
        tablet.keyboard.press("Enter")
    tablet.get_by_role("button", name="Add phones, bots or a TV first").tap()
    path = "/g/" + tablet.locator("#table-link").input_value().split("/g/")[1]
    tv.goto(f"{path}tv/")
    expect(tv.locator(".qr")).to_be_visible()
    join_table(phone, path, "Far")
    tablet.locator("button[value=level-3]").tap()
    expect(tv.locator("#seat-count")).to_have_text("Players: 5 of 5")
    server.run("from games.tables.models import Game; Game.objects.update(option=3, seed='ivy')")
    start_table(tablet)

    def next_to_play():
        while not tablet.locator("#ending").count():
            for page, control in ((tablet, "#pass"), (phone, "#row-1")):
                if page.locator(control).is_visible():
                    return page
            tablet.wait_for_timeout(50)
        return None

    while page := next_to_play():
        if page is tablet:
            name = tablet.locator("#pass bdi").inner_text()
            expect(tv.locator("#status")).to_have_text(f"{name} to play")
            expect(tablet.locator(".holding")).to_have_count(0)
            tap(tablet, "pass")
        expect(page.locator("#row-1")).to_be_visible()
        take_a_turn(page)
        expect(page.locator("#row-1")).to_have_count(0)
        if page is tablet and tablet.locator("#last-look").count():
            tablet.locator("#last-look").dispatch_event("click")

    winner = tablet.locator("#result-title").inner_text()
    expect(tv.locator("#result-title")).to_have_text(winner)
    names, movers, hands = server.run(THE_GAME)
    assert held[tv] == []
    assert {seat for seat, _moves, _hand in held[phone]} == {str(names.index("Far"))}
    shown = set()
    for seat, moves, hand in held[tablet]:
        # On their own turn after their own tap, or for a last look straight after their move.
        owner = movers[moves] if seat else movers[moves - 1]
        assert (seat or str(owner), hand) == (str(owner), hands[moves][owner])
        shown.add(names[owner])
    assert shown == set(ON_THE_TABLET)

    for page in (phone, tablet):
        page.get_by_role("button", name="Rematch").click()
    expect(tablet.locator("#table")).to_contain_text("Far")
    expect(tablet.locator("#ending, .holding")).to_have_count(0)
    expect(tv.locator("#status")).to_contain_text("to play")
    assert path not in tv.url

    server.run("from games.players.models import Player; Player.objects.update(name='Bartholomew')")
    tablet.set_viewport_size(PHONES[0])
    tablet.goto("/new/tree/together/")
    assert tablet.locator(".choices bdi").first.evaluate("n => n.getClientRects().length") == 1


def test_a_hand_is_put_away_in_every_tab_when_the_page_is_left_and_after_its_move(serve, phones):
    server = serve()
    path, token = server.run(TWO_ON_A_TABLET)
    first = phones(server.insecure_url, token)
    second = first.context.new_page()
    for page in (first, second):
        page.goto(path)

    def picks_up(page):
        tap(page, "pass")
        expect(page.locator(".holding")).to_be_visible()

    def is_put_away(page, name="Ann"):
        expect(page.locator("#pass")).to_contain_text(f"Pass to {name}")
        expect(page.locator("#pass")).to_be_visible()
        expect(page.locator(".holding, #choices")).to_have_count(0)

    picks_up(second)
    tap(first, "open-menu")
    first.get_by_role("button", name="I am Bob").click()
    is_put_away(second)
    first.get_by_role("link", name="Put my cards away").click()

    picks_up(first)
    first.goto("/rules/tree/")
    first.go_back()
    is_put_away(first)

    # A page that the browser keeps for Back holds no hand, and is loaded again.
    picks_up(first)
    first.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(first.locator(".holding, #choices")).to_have_count(0)
    first.evaluate("dispatchEvent(new Event('pageshow'))")
    is_put_away(first)

    picks_up(first)
    tap(first, "row-1")
    spot = first.locator("#confirm").bounding_box()
    for _drumming in range(6):
        first.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        first.wait_for_timeout(600)
    for page in (first, second):
        is_put_away(page, "Bob")
