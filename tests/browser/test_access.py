import pytest

from harness import gallery
from harness.access import COLOUR_RULES, inspect


@pytest.mark.parametrize("name", gallery.GALLERIES)
def test_every_page_and_phase_is_open_to_everyone(name, serve, phones):
    scenes = gallery.scenes(name, serve(), phones)
    found = {scene: inspect(page, COLOUR_RULES).all() for scene, page in scenes}
    assert found
    problems = [f"{scene}: {each}" for scene, problems in found.items() for each in problems]
    assert not problems, "\n".join(problems)


def test_the_checks_notice_a_bad_page(phones):
    page = phones("http://127.0.0.1", is_mobile=False)
    page.set_content("""<p style="width: 330px; color: #ccc">Faint</p><button></button>""")
    problems = " ".join(inspect(page, COLOUR_RULES).all())
    for expected in ("dark color-contrast", "button-name", "under 44 px", "sideways at 320 px"):
        assert expected in problems
