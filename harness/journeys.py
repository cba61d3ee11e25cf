"""Getting to a table in a browser, as a new user would."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

DOUBLE_TAP_MS = 500  # a little longer than Tree's board takes two taps on one spot for one


def host_table(page, kind, name, choose=None):
    """Open a lobby and return its path. `choose(page)` may set options on the form."""
    page.goto("/")
    page.locator(f"a[href='/new/{kind}/']").click()
    _give_name(page, name)
    if choose:
        choose(page)
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()
    return urlsplit(page.locator("#table-link").input_value()).path


def join_table(page, path, name, namesake=False):
    """`namesake` says that someone else at the table has this name."""
    page.goto(path)
    _give_name(page, name)
    page.get_by_role("button", name="Sit down").click()
    if namesake:
        page.get_by_role("button", name="No, I am another").click()
    expect(page.get_by_role("button", name="Leave the table")).to_be_visible()


def start_table(page):
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#lobby-seats")).to_have_count(0)


def tap(page, *ids):
    """Tap these controls of Tree's board, pausing where a quick tap would be a double one."""
    for each in ids:
        if each in ("clear", "best", "confirm", "pass", "hint"):
            page.wait_for_timeout(DOUBLE_TAP_MS)
        page.locator(f"#{each}").click()


def whose_turn(pages, moves):
    """Every open board catches up by itself. Returns the one whose turn it is, if any."""
    for page in pages:
        expect(page.locator("[form=choice][name=seen]")).to_have_value(str(moves))
    return next((page for page in pages if page.locator("#row-1, #pass").count()), None)


def take_a_turn(page, target=3):
    """Score if that reaches the target. Otherwise take the lowest row within reach."""
    best = page.locator("#best")
    if best.count() and int(re.search(r"\d+", best.inner_text())[0]) >= target:
        tap(page, "best", "confirm")
    else:
        tap(page, page.locator("button.branch:enabled").last.get_attribute("id"), "confirm")


def _give_name(page, name):
    page.wait_for_selector("main form button.primary.big")
    page.wait_for_load_state()
    field = page.locator("#id_name")
    if field.count():
        field.fill(name)
