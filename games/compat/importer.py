"""An import hook that serves the old names listed in `moved.py`. It leaves all others alone."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any

from games.compat.moved import MODULES, NAMES


def current_name(module: str) -> str:
    """What a module is called now. One that is not listed has moved with its package, if at all."""
    if module in MODULES:
        return MODULES[module]
    package, dot, name = module.rpartition(".")
    return f"{current_name(package)}.{name}" if dot else module


def _old_names_by_module() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for old, new in NAMES.items():
        module, name = old.split(":")
        found.setdefault(current_name(module), {})[name] = new
    return found


OLD_NAMES = _old_names_by_module()


class Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if (new := current_name(name)) != name:
            if (spec := find_spec(new)) is None:
                return None
            if spec.submodule_search_locations is not None:
                # An empty package, so that its modules are looked up here by their old names too.
                return ModuleSpec(name, None, is_package=True)
            return ModuleSpec(name, MovedModuleLoader(spec), origin=spec.origin)
        if name in OLD_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = OldNamesLoader(name, spec.origin)
            return spec
        return None


class MovedModuleLoader(Loader):
    """Both names give the same module object, so its state is shared."""

    def __init__(self, new: ModuleSpec) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.new.name)

    def get_code(self, name: str) -> CodeType | None:
        """For `python -m` with the old name."""
        return SourceFileLoader(self.new.name, str(self.new.origin)).get_code(self.new.name)


class OldNamesLoader(SourceFileLoader):
    """Loads a module as usual, then lets it and its classes answer to their old names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        old_names = OLD_NAMES[module.__name__]

        def look_up(name: str) -> Any:
            if name not in old_names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            new = old_names[name]
            return resolve_name(new) if ":" in new else getattr(module, new)

        vars(module)["__getattr__"] = look_up
        for old, new in old_names.items():
            if "." in old:
                owner, attribute = old.split(".")
                setattr(getattr(module, owner), attribute, RenamedAttribute(new))


class RenamedAttribute:
    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> Any:
        return (
            getattr(owner, self.new, self) if instance is None else attrgetter(self.new)(instance)
        )


def install() -> None:
    sys.meta_path.insert(0, Finder())
