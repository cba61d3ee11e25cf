"""Finding rules by game and version.

Each package in `games.rules` lists its rules in `VERSIONS`. They are found here, and not through
Django, so that `xmas replay` needs no site.
"""

import pkgutil
from importlib import import_module
from typing import Any

import games.rules
from games.rules.contract import Rules

BY_GAME: dict[str, dict[int, Rules[Any, Any]]] = {}  # then by version


def add(*versions: Rules[Any, Any]) -> None:
    for rules in versions:
        BY_GAME.setdefault(rules.name, {})[rules.version] = rules


for module in pkgutil.iter_modules(games.rules.__path__, "games.rules."):
    if module.ispkg:
        add(*import_module(module.name).VERSIONS)
