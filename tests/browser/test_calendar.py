from playwright.sync_api import expect

from harness.gallery.calendar import take_row

SMALL = {"viewport": {"width": 375, "height": 553}}
TODAY = """
from django.utils import timezone
from harness.doors import make_door
result = make_door(timezone.localdate()).best
"""


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_stranger_plays_across_a_restart_and_shares_over_plain_http(serve, phones):
    server = serve()
    best = server.run(TODAY)
    page = phones(server.insecure_url, **SMALL)
    page.goto("/")
    page.tap("#todays-door")
    page.locator(".holding button:not(:disabled)").first.tap()
    expect(page.locator("#preview")).to_contain_text("first tap a row")
    for row in (3, 2):
        take_row(page, row)
        assert fits(page)
    server.restart()
    page.reload()
    expect(page.locator("#status")).to_have_text("Take 3 of 4")
    for row in (2, 1):
        take_row(page, row)
    assert fits(page)
    with page.expect_navigation():
        page.tap("#to-result")
    page.evaluate(
        "addEventListener('copy', () => { window.copied = document.activeElement.value })"
    )
    page.tap("#share")
    expect(page.locator("#toast")).to_contain_text("Paste it")
    _heading, first_try, link = page.evaluate("copied").splitlines()
    assert first_try.endswith(f"/{best}")
    assert link.strip() == page.url


def test_a_door_is_played_without_javascript(serve, phones):
    server = serve()
    server.run(TODAY)
    page = phones(server.url, java_script_enabled=False, **SMALL)
    page.goto("/door/")
    for row in (2, 3, 1, 1):
        page.click(f"#row-{row}")
        page.click("#confirm")
    expect(page.locator("textarea")).to_contain_text("/door/")
    page.click("#again")
    expect(page.locator("#tree-status")).to_contain_text("Try 2 of 3")


def test_a_browser_that_keeps_no_cookies_is_told_so(serve, phones):
    server = serve()
    server.run(TODAY)
    page = phones(server.url, **SMALL)
    page.goto("/door/")
    page.tap("#row-1")
    page.context.clear_cookies()
    page.tap("#confirm")
    expect(page.locator("main")).to_contain_text("allow cookies")
