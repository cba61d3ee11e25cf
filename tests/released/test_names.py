"""What a program imported from a release can still be imported, and called in the same way."""

import subprocess
import sys

import pytest

from games.compat.moved import MODULES
from games.lobby import seating
from games.players.names import rename
from harness.factories import make_game, make_player
from harness.server import ROOT
from tests.released.names import broken, takes_the_same_calls

# The prepared queries, the HTML cache and the row types that fed them were never for programs.
WITHDRAWN = {
    "games.flows.home": ["Row", "Entry.row"],
    "games.standings.boards": ["Row", "TOTALS", "COLUMNS"],
    "games.standings.history": ["Sitter", "Entry", "Entry.title"],
    "games.tree.board": ["Board.offers", "Board.prods"],
    "games.tree.templatetags.tree": ["as_log"],
}
WITHDRAWN_MODULES = (
    "games.tree.facts",
    "games.ui.pieces",
    "games.ui.prepared",
    "games.ui.templatetags.pieces",
    "games.ui.templatetags.remembering",
    "games.ui.writes",
    "xmas.sqlite",
    "xmas.sqlite.base",
)


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_released_name_is_there_and_takes_the_same_calls(release):
    lost = [
        line.split(":")
        for line in python("-m", "tests.released.names", release.folder / "names.txt").split()
    ]
    assert [
        f"{module}:{name}"
        for module, name in lost
        if module not in WITHDRAWN_MODULES and name not in WITHDRAWN.get(module, ())
    ] == []


def test_a_lost_name_or_a_changed_parameter_is_noticed():
    lines = ["games.rules.records:read(content)", "games.rules.records:read(text)", "games.gone:"]
    assert list(broken(lines)) == ["games.rules.records:read", "games.gone:"]
    assert takes_the_same_calls(["a", "b"], ["a", "b=", "c=", "**d"])
    for new in (["a"], ["a", "b"], ["b=", "a"], ["a", "b=", "c"]):
        assert not takes_the_same_calls(["a", "b="], new)


def test_no_old_module_name_hides_a_real_module():
    files = {path.with_suffix("") for path in ROOT.glob("[gxt]*/**/*.py")}
    real = {".".join(path.relative_to(ROOT).parts).removesuffix(".__init__") for path in files}
    assert "games.lobby.seating" in real
    assert real & set(MODULES) == set()


def test_an_old_module_is_the_new_one(db):
    from games.flows import kinds, starting
    from games.flows.replays.film import source_of

    from games.tables import lobby
    from games.tables.models import Kind

    assert lobby is seating
    game = starting.play_now(Kind.RUSH, make_player())
    assert kinds.KINDS[game.kind].screen_route == "rush:screen"
    assert len(source_of(game, None).sitters) == 4
    with pytest.raises(ImportError):
        from games.flows import no_such_module  # noqa: F401


def test_the_old_exports_are_still_whole_lists(db):
    from games.flows.people.exporting import export
    from games.flows.people.features import FEATURES

    player = make_game().host
    whole = export(player)
    assert (len(whole["games"]), whole["tables"]) == (1, {"chat": []})
    for name in ("tables", "standings", "tree", "notices", "circles"):
        assert FEATURES[name].export(player) == whole[name]


def test_an_old_list_of_listeners_is_still_called(db):
    from games.players.names import after_rename

    player, heard = make_game().host, []
    after_rename.append(heard.append)
    try:
        rename(player, "Nan")
    finally:
        after_rename.remove(heard.append)
    assert heard == [player]


def test_what_needed_no_django_still_needs_none():
    program = """
import sys
from games.bots.tree.apart import choose_apart
from games.flows.demo.play import Plan, play
from games.rules.contract import VERSION
from games.rules.records import GAMES
played = play(Plan("tree", "seed", 5, (0.5, 0.5), (0, 1), 1))
print(list(GAMES), VERSION, bool(played.scores), "django" in sys.modules)
"""
    assert python("-c", program) == "['tree', 'rush'] 1 True False\n"


def test_old_names_can_be_imported_before_django_has_loaded_its_apps(tmp_path, monkeypatch):
    (tmp_path / "addon").mkdir()
    (tmp_path / "addon/models.py").write_text("from games.tables.models import Kind")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    program = """
from games.rush.live.play import Play
from games.ui.http import is_htmx
import django
from django.conf import settings
settings.INSTALLED_APPS += ["addon"]
django.setup()
from addon.models import Kind
from games.flows.people.features import FEATURES
print(Kind.TREE.label, *FEATURES)
"""
    printed = python("-c", program)  # the features of later apps come between these two parts
    assert printed.startswith("Christmas Tree ")
    assert printed.endswith(" tables standings tree notices circles\n")


def test_a_moved_module_runs_under_its_old_name():
    assert "usage: scripts/screenshots" in python("-m", "tests.support.screenshots", "--help")
