from playwright.sync_api import expect

from harness.gallery.ladder import SET_UP

MORE = """
from games.tree.learning.guided import start_guided

result["guided"] = finish(start_guided(nan), 1).get_absolute_url()
"""
# How far the podium's steps reach below it, in the first frame of their entrance.
BELOW_THE_FLOOR = """() => {
  const podium = document.querySelector("#result .podium");
  const bottom = (element) => element.getBoundingClientRect().bottom;
  podium.replaceChildren(...podium.children);  // this starts the animation again
  return Math.max(...[...podium.children].map(bottom)) - bottom(podium);
}"""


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
        expect(page.locator("#result .podium")).to_be_in_viewport(ratio=1)
        assert page.evaluate(BELOW_THE_FLOOR) < 1, name
        assert title.bounding_box()["y"] < button.bounding_box()["y"], name
    button.tap()
    expect(page.locator(".in-play .seats")).to_contain_text("Flurry")
