"""import-linter checks the imports. These check what it cannot see."""

import re
import tomllib

from harness.server import ROOT

TEMPLATES = ROOT / "templates"
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
LEVELS = {
    package.removeprefix("games."): level
    for level, layer in enumerate(CONTRACTS["contracts"][0]["layers"])
    for package in layer.split(" | ")
}
OWNERS = {"account": "players", "admin": "xmas", "ladder": "tree", "learning": "tree"}
# The games, and the calendar and the leagues, which are built on one of them.
GAMES = [
    "calendar",
    "leagues",
    *(package for package, level in LEVELS.items() if level == LEVELS["tree"]),
]
USES = re.compile(
    r"""\{% (?:include|extends) ["'](\w+)/|\{% static ["'](\w+)/|\{% load ([\w ]+) %\}"""
)
ASKS_WHICH_GAME = re.compile(r"""["'](tree|rush|ladder|learning)(["'](?!: )|:\w)""")  # not as a key


def owner(path):
    """None for base.html and the rest of the frame that every page shares."""
    folder = path.relative_to(TEMPLATES).parts[0]
    return OWNERS.get(folder, folder if folder in LEVELS else None)


def test_a_template_uses_only_its_own_folder_and_lower_layers():
    uses = {
        (path, OWNERS.get(used, used))
        for path in TEMPLATES.rglob("*.html")
        for found in USES.findall(path.read_text())
        for used in " ".join(found).split()
    }
    assert (TEMPLATES / "tree/board.html", "tables") in uses
    assert [
        f"{path.relative_to(TEMPLATES)} uses {used}"
        for path, used in uses
        if used in LEVELS and used != owner(path)
        if (LEVELS[used] <= LEVELS[owner(path)] if owner(path) else used in GAMES)
    ] == []


def test_shared_code_never_names_a_game():
    features = [name for name in LEVELS if name not in (*GAMES, "bots", "compat", "rules")]
    shared = [path for name in features for path in ROOT.glob(f"games/{name}/**/*.py")]
    shared += [path for path in TEMPLATES.rglob("*.html") if owner(path) not in GAMES]
    assert ASKS_WHICH_GAME.search((TEMPLATES / "tree/board.html").read_text())
    assert [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in shared
        if "migrations" not in path.parts
        for line in path.read_text().splitlines()
        if ASKS_WHICH_GAME.search(line)
    ] == []
