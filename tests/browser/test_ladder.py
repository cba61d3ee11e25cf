from playwright.sync_api import expect

from harness.gallery.ladder import SET_UP

MORE = """
from games.tree.learning.guided import start_guided

result["guided"] = finish(start_guided(nan), 1).get_absolute_url()
"""


def test_a_small_phone_shows_the_result_and_under_it_the_next_game(serve, phones):
    server = serve()
    made = server.run(SET_UP + MORE)
    page = phones(server.url, made["nan"])
    page.set_viewport_size({"width": 375, "height": 553})
    for name in ("rush", "guided", "gentler", "won"):
        page.goto(made[name])
        title, button = page.locator("#result-title"), page.locator("main .primary")
        expect(title).to_be_in_viewport(ratio=1)
        expect(button).to_be_in_viewport(ratio=1)
        assert title.bounding_box()["y"] < button.bounding_box()["y"], name
    button.tap()
    expect(page.locator(".in-play .seats")).to_contain_text("Flurry")
