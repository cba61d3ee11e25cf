import re

from playwright.sync_api import expect

from harness.journeys import tap

SMALL_PHONE = {"viewport": {"width": 375, "height": 553}, "reduced_motion": "reduce"}
# The guided game as it stands on the turns with the longest lessons, and on the last.
TURNS = """
from games.tree.learning.guided import start_guided
from harness.guided import advised_move
from harness.tree_games import play, position

nan = make_player("Nan")
games = [start_guided(nan) for _ in range(3)]
for game, moves in zip(games, (4, 8, 12)):
    play(game, moves, lambda game: advised_move(position(game)))
result = token_for(nan), [game.get_absolute_url() for game in games]
"""


def expect_all_in_view(page, control):
    """The guide rings `control`, and nothing is off the screen or under the guide's strip."""
    expect(page.locator(".ringed")).to_have_id(control)
    for each in ("#guide", "#words", ".ringed"):
        expect(page.locator(each)).to_be_in_viewport(ratio=1)
    strip = page.locator("#guide").bounding_box()
    assert strip["y"] + strip["height"] <= page.locator("#table").bounding_box()["y"]


def test_the_control_that_the_guide_names_is_in_view_also_after_a_stray_tap(serve, phones):
    server = serve()
    token, games = server.run(TURNS)
    page = phones(server.url, token, locale="de", **SMALL_PHONE)  # German is the longest
    strays = (["row-2"], ["card-bell", "fewer"], ["row-5"])
    for game, control, stray in zip(games, ("row-1", "card-bell", "best"), strays, strict=True):
        page.goto(game)
        expect_all_in_view(page, control)
        tap(page, *stray)
        expect_all_in_view(page, "clear")
        expect(page.locator("#guide-step")).to_have_text(
            re.compile("^Diesmal nicht"), use_inner_text=True
        )
        expect(page.locator("#action .primary")).to_have_id("clear")
        tap(page, "clear", control)
        expect_all_in_view(page, "confirm")

    page.context.set_offline(True)
    note, bar = (page.locator(each) for each in ("#toast .note", "#tree-status"))
    expect(note).to_be_visible()
    assert bar.bounding_box()["y"] + bar.bounding_box()["height"] <= note.bounding_box()["y"]
