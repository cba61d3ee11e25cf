"""The manual's examples run, and what it names and links to exists."""

import inspect
import os
import re
import subprocess
import sys
from importlib import import_module
from types import ModuleType

import pytest
from django.urls import path

from games.compat.importer import RenamedAttribute
from games.notices.outbox import withdraw
from games.standings.results import finish_game
from harness.factories import client_for, make_game, make_lobby
from harness.server import ROOT
from xmas.urls import urlpatterns

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
EXTENDING = (ROOT / "docs/developing/extending.md").read_text("utf-8")
FENCE = re.compile(r"^```\w*\n(.*?)^```$", re.M | re.S)
TOP = "(?:benchmarks|deploy|docs|games|harness|scripts|templates|tests|xmas|\\.ci)"


def examples(heading):
    return FENCE.findall(EXTENDING.split(f"\n## {heading}\n")[1].split("\n## ")[0])


def module_of(source):
    module = ModuleType("example")
    exec(source, vars(module))
    return module


def test_the_page_answers(db, settings, tmp_path):
    view, template, route = examples("Add a page")
    (tmp_path / "standings").mkdir()
    (tmp_path / "standings/wins.html").write_text(template)
    settings.TEMPLATES = [
        {**each, "DIRS": [tmp_path, *each["DIRS"]]} for each in settings.TEMPLATES
    ]
    urls = ModuleType("urls")
    urls.urlpatterns = [eval(route, {"path": path, "wins": module_of(view)}), *urlpatterns]
    settings.ROOT_URLCONF = urls
    game = make_game()
    finish_game(game, [1, 2])

    for seat, wins in zip(game.seats.all(), (1, 0), strict=True):
        response = client_for(seat.player).get("/wins/")
        assert response.status_code == 200
        assert f"<h1>Games won: {wins}</h1>" in response.text


def test_the_notice_reaches_the_inbox(db):
    (source,) = examples("Add a notice")
    game = make_lobby()
    module_of(source).tell_host_table_is_full(game)
    assert "Your table is full" in client_for(game.host).get("/inbox/").text
    withdraw(f"full:{game.pk}")
    assert game.host.notices.get().withdrawn


def test_ten_lines_play_a_game_without_django_settings():
    (source,) = examples("Play a game from Python")
    assert len(source.splitlines()) <= 10
    environment = {name: value for name, value in os.environ.items() if "DJANGO" not in name}
    printed = subprocess.check_output([sys.executable, "-c", source], cwd=ROOT, env=environment)
    assert re.fullmatch(rb"reindeer wins with \d\d VP\s+", printed)


@pytest.mark.parametrize("heading", ["Add a game", "Add a rules version"])
def test_an_excerpt_is_exact(heading):
    (example,) = examples(heading)
    comment, excerpt = example.split("\n", 1)
    assert excerpt in (ROOT / comment.removeprefix("# from ")).read_text("utf-8")


def test_no_example_is_left_untested():
    assert len(FENCE.findall(EXTENDING)) == 7


def named(pattern):
    """What the developers' pages name in backticks."""
    text = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/developing/*.md"))
    found = set(re.findall(f"`({pattern})[` ]", text))
    assert found
    return sorted(found)


def test_every_path_exists():
    paths = named(rf"{TOP}/[\w./-]*")
    assert [each for each in paths if not any(ROOT.glob(each.replace("LOCALE", "*")))] == []


def is_current(name):
    """Whether a dotted name exists. An old name that games/compat serves does not count."""
    module, attributes = name.split("."), []
    while not any(
        ROOT.joinpath("/".join(module) + end).exists() for end in (".py", "/__init__.py")
    ):
        attributes.insert(0, module.pop())
    found = import_module(".".join(module))
    for attribute in attributes:
        found = inspect.getattr_static(found, attribute, None)
    return found is not None and not isinstance(found, RenamedAttribute)


def test_every_dotted_name_is_current():
    assert not is_current("games.tree.news")
    assert not is_current("games.tree.clocks.wind")
    names = named(r"(?:benchmarks|games|harness|tests|xmas)(?:\.\w+)+")
    assert [name for name in names if not is_current(name)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.M)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
