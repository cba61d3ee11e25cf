import pytest
from django.template.loader import render_to_string

from harness.phones import axe_violations, scrolls_sideways
from tests.site.pages import gallery, page_with

ERROR_PAGES = [
    "400.html",
    "403.html",
    "403_csrf.html",
    "404.html",
    "500.html",
    "503.html",
    "site/offline.html",
]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_part_passes_axe(show, scheme):
    assert axe_violations(show(gallery(), color_scheme=scheme, reduced_motion="reduce")) == []


def test_every_part_fits_a_small_phone_even_with_text_doubled(show):
    page = show(gallery())
    assert not scrolls_sideways(page)
    assert page.locator(".site-header").bounding_box()["height"] == 48
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not scrolls_sideways(page)


def test_controls_are_big_enough_for_a_finger(show):
    controls = "button, .button, select, summary, nav a, a.row-item, label:has(input), [type=text]"
    small = show(gallery()).eval_on_selector_all(
        controls,
        """all => all.filter(e => e.offsetWidth && Math.min(e.offsetWidth, e.offsetHeight) < 44)
                     .map(e => e.outerHTML)""",
    )
    assert small == []


@pytest.mark.parametrize(("device", "chosen"), [("dark", "light"), ("light", "dark")])
def test_a_chosen_theme_beats_the_device(show, device, chosen):
    page = show(gallery(chosen), color_scheme=device)
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == chosen


@pytest.mark.parametrize("scripts", [True, False])
def test_parts_for_scripts_show_only_with_scripts(show, scripts):
    html = page_with('<p class="js-only">on</p><p class="no-js-only">off</p>')
    page = show(html, java_script_enabled=scripts)
    assert page.locator("main").inner_text() == ("on" if scripts else "off")


@pytest.mark.parametrize("name", ERROR_PAGES)
def test_error_pages_need_no_request_or_database_and_pass_axe(show, name):
    page = show(render_to_string(name))
    assert not scrolls_sideways(page)
    assert axe_violations(page) == []
    page.emulate_media(color_scheme="dark")
    assert axe_violations(page) == []
