"""What stands in for the features that iOS 15.0 lacks."""

import pytest
from playwright.sync_api import expect

from harness.old_safari import as_old_safari
from harness.rush_client import make_tables

SMALL = {"width": 375, "height": 553}


@pytest.fixture
def old_phone(phones):
    opened = []

    def open_page(server, token):
        page = phones(server.url, token, viewport=SMALL, service_workers="block")
        opened.append(page)
        return as_old_safari(page)

    yield open_page
    for page in opened:
        page.unroute_all(behavior="ignoreErrors")


def visit(page, path):
    page.goto(path)
    expect(page.locator("html")).to_have_attribute("style", "--screen-height: 553px;")


def test_rush_fits_the_screen_and_its_menu_opens_and_closes(serve, old_phone):
    server = serve()
    (table,) = make_tables(server, seats=2)
    page = old_phone(server, table["tokens"][0])
    visit(page, f"/g/{table['slug']}/")
    menu = page.locator("#menu")
    assert menu.evaluate("(menu) => menu instanceof HTMLUnknownElement")
    expect(menu).to_be_hidden()
    assert page.locator("#table").bounding_box()["height"] == SMALL["height"]
    expect(page.locator("#hand button").last).to_be_in_viewport(ratio=1)

    page.locator("#open-menu").tap()
    expect(menu).to_be_in_viewport(ratio=1)
    expect(page.locator("#log")).to_contain_text("No hand has finished yet.")
    page.get_by_role("button", name="Close").tap()
    expect(menu).to_be_hidden()
    expect(page.locator("#open-menu")).to_be_focused()
    page.keyboard.press("Enter")
    expect(menu).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="I’m ready").tap()
    expect(page.locator("#headline")).to_have_text("Waiting for 1 player")


def test_a_form_knows_which_button_was_tapped(serve, old_phone):
    server = serve()
    path, token = server.run("""
        game = make_lobby("rush", ["Wendy"])
        result = [game.get_absolute_url(), token_for(game.host)]
    """)
    page = old_phone(server, token)
    visit(page, path)
    page.evaluate("""document.addEventListener("submit", ({ submitter }) => {
        window.tapped = submitter?.value;
    }, true)""")
    button = page.locator("button[name=level]").last
    level = button.get_attribute("value")
    button.tap()
    expect(page.locator(".seats")).to_contain_text("Bot")
    assert page.evaluate("window.tapped") == level


def test_a_choice_shows_though_its_label_cannot_be_coloured(serve, old_phone):
    server = serve()
    page = old_phone(server, server.run("result = token_for(make_player())"))
    visit(page, "/new/rush/")
    expect(page.locator(".segmented input:checked").first).to_have_css("opacity", "1")
