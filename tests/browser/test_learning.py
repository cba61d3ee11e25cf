import re

from playwright.sync_api import expect

from harness.journeys import DOUBLE_TAP_MS, tap


def control_named_by(page, step):
    """What a learner who reads this step would tap."""
    if row := re.search(r"Tap row (\d)", step):
        return page.get_by_role("button", name=re.compile(rf"^Row {row[1]}\b"))
    if card := re.search(r"in your hand: (.+)", step):
        return page.locator(".hand button").filter(has=page.get_by_label(card[1], exact=True))
    return page.get_by_role("button", name=re.search("“(.+)”", step)[1])


def test_a_stranger_is_taught_by_following_the_steps_then_plays_with_a_hint(serve, phones):
    page = phones(serve().url, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("region", name="Christmas Tree").get_by_text("Teach me").click()
    step, lessons = page.locator("#guide-step"), set()

    page.locator("#row-3").tap()  # not what was asked
    expect(step).to_have_text("Tap “Take row 3”.", use_inner_text=True)
    page.get_by_role("button", name="Cancel").click()
    expect(step).to_have_text("Tap row 1.", use_inner_text=True)

    for _ in range(20):
        page.locator("#guide:not([data-next='']), #guide-end").wait_for()
        if not step.count():
            break
        lessons.add(page.locator("#guide-lesson").text_content())
        expect(step).to_be_in_viewport()
        said = step.inner_text().strip()
        expect(control_named_by(page, said)).to_have_class(re.compile("ringed"))
        page.wait_for_timeout(DOUBLE_TAP_MS)
        control_named_by(page, said).click()
        expect(page.get_by_text(said).locator("visible=true")).to_have_count(0)
    for taught in ("take a whole row", "pay one card", "a set!", "discard", "Santa", "last round"):
        assert any(taught in lesson for lesson in lessons), taught
    expect(page.locator("#result-title")).to_have_text("You win!")
    expect(page.get_by_role("button", name="Play a real game")).to_be_in_viewport()

    page.get_by_role("button", name="Play a real game").click()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint-words")).to_contain_text("the coach’s move")
    tap(page, "confirm")
    expect(page.locator("#confirm")).to_be_hidden()

    tap(page, "open-menu")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Review my game").click()  # a short game, so it is soon done
    expect(page.locator("#review .chart")).to_be_visible(timeout=120_000)
