"""Getting to a table in a browser, as a new user would."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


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


def _give_name(page, name):
    page.wait_for_selector("main form button.primary.big")
    page.wait_for_load_state()
    field = page.locator("#id_name")
    if field.count():
        field.fill(name)
