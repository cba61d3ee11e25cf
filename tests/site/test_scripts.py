"""site.js, back.js and motion.js, with the real htmx."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.site.pages import page_with

BOARD = '<div id="board" hx-target="this"><button id="go" hx-post="/move">Go</button></div>'


def press_go(show, status, answer):
    page = show(page_with(BOARD), {"/move": (status, answer)})
    page.locator("#go").press("Enter")
    return page


@pytest.mark.parametrize(
    ("answer", "focused"),
    [
        ('<button>Resign</button><button id="go" class="new">Go</button>', "#go.new"),
        ("<button>Resign</button><p data-focus>Bob is next</p>", "[data-focus]"),
        ("<button>Resign</button>", "#board"),
    ],
)
def test_focus_survives_a_swap_and_never_lands_on_another_button(show, answer, focused):
    expect(press_go(show, 200, answer).locator(focused)).to_be_focused()


def test_news_is_announced_once_and_stays_text(show):
    news = (
        '<p id="news" data-announce>&lt;b&gt; moved</p><button id="go" hx-post="/again">Go</button>'
    )
    page = show(page_with(BOARD), {"/move": (200, news), "/again": (200, news + "<hr>")})
    page.evaluate(
        """() => {
          window.heard = [];
          new MutationObserver(changes => heard.push(
            ...changes.flatMap(change => [...change.addedNodes].map(node => node.textContent))
          )).observe(announcer, {childList: true});
        }"""
    )
    page.click("#go")
    page.click("[hx-post='/again']")
    page.wait_for_selector("#board hr")
    assert page.evaluate("heard") == ["<b> moved"]


def test_a_refused_field_far_down_the_page_is_brought_into_view(show):
    page = show(page_with("<p>Words</p>" * 60 + '<input id="teams" aria-invalid="true">'))
    expect(page.locator("#teams")).to_be_in_viewport()


def test_a_refusal_is_swapped_in(show):
    expect(press_go(show, 409, "Not your turn").locator("#board")).to_have_text("Not your turn")


@pytest.mark.parametrize("status", [404, 500])
def test_an_error_page_leaves_the_board_and_shows_a_note(show, status):
    page = press_go(show, status, render_to_string(f"{status}.html"))
    expect(page.locator("#toast")).to_contain_text("did not go through")
    expect(page.locator("#board")).to_have_text("Go")


def test_being_offline_shows_until_it_ends(show):
    page = show(page_with(""))
    page.context.set_offline(True)
    expect(page.locator("#toast")).to_contain_text("You are offline")
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_be_empty()


@pytest.mark.parametrize(
    ("hook", "copied"),
    [
        ('data-copy="KX7P"', "KX7P"),
        ('data-share="/j/1" data-share-text="Join"', "Join http://party.test/j/1"),
    ],
)
def test_copying_and_sharing_work_over_plain_http(show, hook, copied):
    page = show(page_with(f'<button id="go" {hook}>Go</button><input id="paste">'))
    assert not page.evaluate("isSecureContext")
    page.click("#go")
    expect(page.locator("#toast")).to_have_text("Copied.")
    expect(page.locator("#go")).to_be_focused()
    page.press("#paste", "ControlOrMeta+v")
    expect(page.locator("#paste")).to_have_value(copied)


@pytest.mark.parametrize("how", ['hx-post="/move"', 'method="post" action="/move"'])
def test_a_form_that_asks_is_sent_only_after_a_yes(show, how):
    form = f'<form {how} data-confirm="Resign?"><button id="go">Go</button></form>'
    page = show(page_with(form), {"/move": (200, "Resigned")})
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#go")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#go")
    expect(page.locator("body")).to_contain_text("Resigned")
    assert len(posts) == 1


def test_a_plain_form_is_sent_once_until_the_page_is_shown_again(show):
    form = '<form method="post" action="/sit"><button id="go">Sit down</button></form>'
    page = show(page_with(form), {"/sit": (204, "")})  # the page stays, as on a slow line
    page.evaluate("window.sent = 0; addEventListener('submit', () => sent++)")
    page.dblclick("#go")
    assert page.evaluate("sent") == 1
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    page.click("#go")
    assert page.evaluate("sent") == 2


@pytest.mark.parametrize(("motion", "copies"), [("no-preference", ["none"]), ("reduce", [])])
def test_a_flying_card_takes_no_input_and_leaves_nothing(show, motion, copies):
    page = show(page_with('{% tree_card "bell" %}'), reduced_motion=motion)
    in_flight = page.evaluate(
        """async () => {
          const { fly } = await import("/static/site/motion.js");
          const card = document.querySelector(".card");
          const flight = fly(card, card.getBoundingClientRect(), new DOMRect(9, 9, 30, 42));
          const copies = [...document.querySelectorAll(".flying")];
          const events = copies.map(copy => getComputedStyle(copy).pointerEvents);
          await flight;
          return events;
        }"""
    )
    assert in_flight == copies
    assert page.locator(".card").count() == 1


@pytest.mark.parametrize(("mark", "left"), [("", 1), ("data-secret", 0)])
def test_a_page_that_back_restores_is_emptied_only_if_it_shows_a_secret(show, mark, left):
    page = show(page_with(f'<p id="card" {mark}>A bell</p>'))
    restore = """() => {
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
      return document.querySelectorAll("#card").length;
    }"""
    assert page.evaluate(restore) == left
