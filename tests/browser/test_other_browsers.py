"""Both games in WebKit, which is Safari's engine, and in Firefox."""

import re
import time

import pytest

from harness.other_browsers import ENGINES, WATCHED, window_of
from harness.rush_client import stored_moves

TREE_AGAINST_A_BOT = """
from harness.tree_games import *
game = new_game(["Wendy"], bots=["reindeer"], option=3, seed="holly 5999")  # she is dealt a set
result = [game.slug, token_for(seat(game, 0).player)]
"""
BETWEEN_TAPS = 0.6  # the board takes anything quicker for a double tap

# Selenium's own WebKitGTK class calls it in the old way.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(params=ENGINES)
def window(request):
    with window_of(request.param) as opened:
        yield opened
        assert opened.script_errors() == []


def test_a_hand_of_rush(serve, window):
    server = serve(**WATCHED)
    window.open(server.url, "/rules/rush/", server.run("result = token_for(make_player('Wendy'))"))
    window.click("form[action='/learn/rush/'] button")
    window.click("#ready")

    window.find("#tip[data-tip=guide-picture]")
    window.until(lambda: window.all("[data-phase=race]") or tap_the_hinted_card(window), "a race")
    window.click("#token")
    assert "Wendy" in window.text(".finish")

    window.click("#open-menu")
    assert window.text("#log li:not(.muted)")
    moves = stored_moves(server, window.driver.current_url.split("/")[4])
    (race,) = [move["race"] for move in moves if "race" in move]
    assert 0 in [grab["seat"] for grab in race]


def tap_the_hinted_card(window):
    for button in window.all("#hand .hinted"):
        button.click()


def test_a_short_game_of_tree(serve, window):
    server = serve(**WATCHED)
    slug, token = server.run(TREE_AGAINST_A_BOT)
    window.open(server.url, f"/g/{slug}/", token)

    # The bot is random, so the game's length and its winner vary.
    tapped = []
    turn = "[form=choice][name=seen][value='{}'], #result-title"
    while window.find(turn.format(2 * len(tapped))) and not window.all("#result-title"):
        tapped.append("score" if window.all("#best:enabled") else "take")
        for control in ("#best" if tapped[-1] == "score" else "#row-1", "#confirm"):
            time.sleep(BETWEEN_TAPS)
            window.click(f"{control}:enabled")

    assert re.fullmatch("You win!|.+ wins!", window.text("#result-title"))
    assert [move["do"] for move in stored_moves(server, slug) if move["seat"] == 0] == tapped
    assert {*tapped} == {"score", "take"}


def add_bob_and_go_back_to_wendys_board(window, slug):
    window.find("#id_name").send_keys("Bob")
    window.click("main button.primary")
    window.find(".offers")

    for _press in range(2):
        window.driver.back()
    window.until(lambda: window.driver.current_url.endswith(f"/g/{slug}/"), "the board")
    assert not window.all(".holding")
    assert "Pass to Wendy" in window.text("#pass")


def test_back_never_shows_the_hand_of_the_player_before(serve, window):
    server = serve(**WATCHED)
    slug, token = server.run(TREE_AGAINST_A_BOT)
    window.open(server.url, f"/g/{slug}/", token)
    window.find(".holding")
    window.driver.get(f"{server.url}/who/add/")
    add_bob_and_go_back_to_wendys_board(window, slug)


def test_back_loads_a_page_again_that_was_left_before_its_scripts_ran(serve, window):
    server = serve(**WATCHED)
    slug, token = server.run(TREE_AGAINST_A_BOT)
    window.open(server.url, "/rules/tree/", token)
    window.driver.execute_script("sessionStorage.leaveFor = '/who/add/'")
    window.driver.get(f"{server.url}/g/{slug}/")
    add_bob_and_go_back_to_wendys_board(window, slug)


def test_script_errors_are_noticed(serve, window):
    window.open(serve(**WATCHED).url, "/", "nobody")
    window.driver.execute_script("""
        const site = document.querySelector("script[src$='/site.js']").src;
        const src = new URL("../tables/chat.js", site);  // it fails on a page with no chat
        const script = Object.assign(document.createElement("script"), { type: "module", src });
        document.body.append(script);
    """)
    (error,) = window.until(window.script_errors, "the error")
    assert "TypeError" in error
    window.driver.execute_script("sessionStorage.clear()")
    window.driver.refresh()
