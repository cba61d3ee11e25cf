"""Two people on one tablet, with real touches that overlap."""

from playwright.sync_api import expect

from harness.rush_client import FOUR_AT_ONCE, stored_moves

TABLET = {"viewport": {"width": 768, "height": 950}}


class Fingers:
    def __init__(self, page):
        self.page, self.touch = page, page.context.new_cdp_session(page)

    def _send(self, kind, points):
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, *selectors):
        """Put one finger down after another, and keep them all there."""
        boxes = [self.page.locator(each).first.bounding_box() for each in selectors]
        self.points = [
            {"id": n, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            for n, box in enumerate(boxes)
        ]
        for count in range(1, len(boxes) + 1):
            self._send("touchStart", self.points[:count])

    def spread(self):
        for step in range(1, 6):
            moved = [{**at, "y": at["y"] + (at["y"] - 475) * step / 50} for at in self.points]
            self._send("touchMove", moved)

    def lift(self):
        self._send("touchEnd", [])


def both_reach(page, phase):
    expect(page.locator(f".end[data-phase={phase}]")).to_have_count(2)


def test_two_people_pass_and_race_at_once_and_stay_together_in_the_rematch(serve, phones):
    server = serve()
    tablet = phones(server.url, **TABLET)
    sent = []
    tablet.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda text: sent.append((socket.url[-1], text))),
    )
    tablet.goto("/")
    tablet.get_by_role("link", name="Two on one tablet").tap()
    tablet.get_by_label("Name 1").fill("Nan")
    tablet.get_by_label("Name 2").fill("Poki")
    tablet.get_by_role("button", name="Add phones, bots or a TV first").tap()
    expect(tablet.locator("#seat-count")).to_contain_text("2 of 12")
    slug, token = server.run(f"""
        from games.lobby import seating, starting
        from games.tables.models import Game
        Game.objects.update(seed={FOUR_AT_ONCE!r}, rules_version=2, option=1)
        game, bob = Game.objects.get(), make_player("Bob")
        seating.sit(game, bob)
        game.seats.filter(player=bob).update(number=0)  # the seat that is dealt four of a kind
        game.seats.exclude(player=bob).filter(player=game.host).update(number=1)
        game.seats.filter(number=None).update(number=2)
        starting.start(game, shuffle=False)
        result = game.slug, token_for(bob)
    """)
    phone = phones(server.url, token)
    phone.goto(f"/g/{slug}/")
    phone.locator("#ready").tap()
    both_reach(tablet, "ready")
    fingers = Fingers(tablet)
    fingers.press("#ready", "#far-ready")
    fingers.lift()
    both_reach(tablet, "passing")

    fingers.press("#hand button", "#far-hand button")
    for turn in ("#turn", "#far-turn"):
        expect(tablet.locator(turn)).to_have_attribute("data-turn", "1", timeout=5000)  # no elf
    fingers.spread()
    fingers.lift()
    assert tablet.evaluate("visualViewport.scale") == 1

    phone.locator("#token").tap()
    both_reach(tablet, "race")
    fingers.press("#far-token", "#token")
    fingers.lift()
    expect(tablet.locator(".places .figure")).to_have_text(["3 points", "2 points", "0 points"])
    moves = stored_moves(server, slug)
    assert [(move["seat"], "stand_in" in move) for move in moves[:2]] in (
        [(1, False), (2, False)],
        [(2, False), (1, False)],
    )
    assert {seat for seat, text in sent if '"grab"' in text} == {"1", "2"}
    with_history = server.run("""
        from games.standings.models import Result
        result = sorted(Result.objects.values_list("player__name", flat=True))
    """)
    assert with_history == ["Bob", "Nan", "Poki"]

    for page in (tablet, phone):
        page.get_by_role("button", name="Rematch").tap()
    both_reach(tablet, "ready")
    expect(tablet.locator(".mine .sitter > bdi")).to_have_text(["Nan", "Poki"])
    expect(tablet.locator("#pair a")).to_have_count(0)  # a stray tap must not take both away
    tablet.get_by_role("button", name="Menu").tap()
    expect(tablet.get_by_role("link", name="Home")).to_be_visible()
    tablet.get_by_text("Leave the game").tap()
    tablet.get_by_role("button", name="Poki leaves").tap()
    expect(tablet.locator("#far-table")).to_have_attribute("data-role", "out")
    expect(tablet.locator("#table")).to_have_attribute("data-role", "player")
