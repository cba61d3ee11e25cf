import re

from playwright.sync_api import expect

SET_UP = """
from harness.recorded_games import *
tree, race = finished_tree(), rush_game()
five = finished_tree(tuple("ABCDE"), option=3)
result = [game.get_absolute_url() for game in (tree, race, five)] + [tree.move_count]
"""


def ready(page):
    expect(page.locator("#controls[data-ready]")).to_be_visible()
    return page.locator("#counter")


def test_stepping_scrubbing_playing_and_linking(serve, phones, tmp_path):
    server = serve()
    tree, race, five, moves = server.run(SET_UP)

    plain = phones(server.url, java_script_enabled=False)
    plain.goto(f"{tree}replay/?move=3")
    plain.get_by_role("link", name="Next move").click()
    expect(plain.locator("#counter")).to_have_text("4")
    plain.locator("#scrubber").fill("6")
    plain.get_by_role("button", name="Go", exact=True).click()
    expect(plain.locator("#counter")).to_have_text("6")

    small = phones(server.url, viewport={"width": 375, "height": 553})
    small.goto(f"{five}replay/?move=999")
    last_hand, controls = (small.locator(it).last.bounding_box() for it in (".holder", "#controls"))
    assert last_hand["y"] + last_hand["height"] <= controls["y"]

    page = phones(server.url)
    page.goto(tree)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "record.json")
    page.goto("/records/")
    page.locator("[type=file]").set_input_files(tmp_path / "record.json")
    page.get_by_role("button", name="Watch the replay").click()
    counter = ready(page)
    page.locator("#scrubber").fill("4")
    page.get_by_role("link", name="Next move").press("Enter")
    page.keyboard.press("ArrowRight")
    expect(counter).to_have_text("6")
    expect(page.locator("#next")).to_be_focused()
    expect(page).to_have_url(re.compile(r"\?move=6$"))
    expect(page.locator("#share")).to_have_attribute("data-copy", page.url)
    for part in ("#table", "#caption"):  # the script and the server draw the same picture
        assert page.locator(part).aria_snapshot() == plain.locator(part).aria_snapshot()
    cursors = [each.locator(".chart-cursor").get_attribute("d") for each in (page, plain)]
    assert len({round(float(d[1:].split()[0])) for d in cursors}) == 1
    page.get_by_role("link", name="To the end").click()
    expect(counter).to_have_text(str(moves))
    expect(page.locator("#caption")).to_contain_text("wins!")

    # The page's clock is the test's, so real speed is checked without waiting or timing.
    requests = []
    page.on("request", lambda request: "&reel" in request.url and requests.append(request.url))
    page.clock.install(time=0)
    with page.expect_response(lambda response: "&reel" in response.url):
        page.goto(f"{race}replay/")
    counter = ready(page)
    page.get_by_role("link", name="Next move").click()
    expect(counter).to_have_text("1")
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(1575)
    expect(counter).to_have_text("11")  # a move every 150 ms
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(1000)
    expect(counter).to_have_text("11")
    page.get_by_role("link", name="Skip to the rush").click()
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(1000)
    expect(page.get_by_role("list", name="Photo finish")).to_contain_text("0.357 s")
    assert len(requests) == 1
    page.get_by_role("link", name="Next hand").click()
    expect(page.get_by_role("region", name="Hand 2")).to_be_visible()
