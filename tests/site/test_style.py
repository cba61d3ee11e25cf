"""What can be read from the stylesheets and the sprite without a browser."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
SITE = ROOT / "xmas/static/site"
ART = [symbol.get("id") for symbol in ElementTree.parse(SITE / "art.svg").getroot()]


def colours(opening, sheet="site.css"):
    block = (SITE / sheet).read_text().split(opening)[1].split("}")[0]
    return dict(re.findall(r"--([\w-]+): (#\w{6});", block))


LIGHT = colours(".paper {")
DARK = colours(".night,\n.felt {")
FELT = DARK | colours("\n\n.felt {")


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_the_chosen_dark_theme_is_the_one_that_a_dark_device_gets():
    assert colours(':root:not([data-theme="light"]) {') == DARK
    assert DARK.keys() == LIGHT.keys()


@pytest.mark.parametrize("theme", [LIGHT, DARK, FELT], ids=["light", "dark", "felt"])
def test_text_and_controls_have_aa_contrast(theme):
    grounds = ["page", "surface", "sunken"]
    tones = ["good", "bad", "warn", "info"]
    washes = [f"{tone}-wash" for tone in tones]
    needs = [("on-accent", "accent", 4.5)]
    for text in ["ink", "muted", "heading", "link", *tones]:
        needs += [(text, ground, 4.5) for ground in grounds + washes]
    for shape in ["edge", "focus", "accent"]:
        needs += [(shape, ground, 3) for ground in grounds]
    assert [(a, b) for a, b, least in needs if contrast(theme[a], theme[b]) < least] == []


def test_each_number_card_has_its_own_legible_colours():
    cards = [colours(f"\n.card-n{number} {{", "cards.css") for number in range(1, 13)]
    looks = {(card["suit"], card.get("tint", LIGHT["surface"])) for card in cards}
    assert len(looks) == 12
    assert min(contrast(*look) for look in looks) >= 4.5


def test_each_avatar_has_its_own_colour():
    animals = [name.removeprefix("avatar-") for name in ART if name.startswith("avatar-")]
    assert len({colours(f".colour-{animal} {{", "cards.css")["player"] for animal in animals}) == 12


def test_every_picture_that_a_template_names_is_in_the_sprite():
    naming = re.compile(r"""(?:{% art |\bicon=)["']([\w-]+)["'](?!\|)""")
    used = {
        name
        for page in (ROOT / "templates").rglob("*.html")
        for name in naming.findall(page.read_text())
    }
    assert "logo" in used
    assert used - set(ART) == set()


def test_the_manual_lists_every_picture():
    manual = (ROOT / "docs/developing/style.md").read_text()
    names = [re.sub("^(item|rush|avatar|icon)-", "", name) for name in ART]
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_art_is_small_and_needs_no_inline_style():
    assert (SITE / "art.svg").stat().st_size < 45 * 1024
    assert (SITE / "characters.svg").stat().st_size < 10 * 1024
    assert [file.name for file in SITE.glob("*.svg") if "style" in file.read_text()] == []
