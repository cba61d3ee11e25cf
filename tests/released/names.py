"""The names that a program can import from Xmas.

With no argument, this prints them: that is how a release's names.txt is made. Given such a file,
it prints the names in it that no longer work.

Each line is `module:name` or `module:Class.attribute`, with the parameters if it can be called.
A parameter that has a default ends in `=`.
"""

import ast
import inspect
import os
import pkgutil
import sys
from pathlib import Path

import django

INCIDENTAL = {"M", "P", "T", "log", "logger"}  # type variables and loggers


def parameters(thing):
    """As a list of words, or None if `thing` is not one of our functions or classes."""
    is_ours = getattr(thing, "__module__", "").startswith(("games", "xmas"))
    if not is_ours or not callable(thing):
        return None
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # an exception with no constructor of its own
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [stars.get(p.kind, "") + p.name + "=" * (p.default is not p.empty) for p in found]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
            if isinstance(node, ast.ClassDef):
                yield from (f"{node.name}.{name}" for name in _defined(node.body))
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                for each in getattr(target, "elts", [target]):
                    yield getattr(each, "id", "_")


def lines():
    for path in sorted([*Path("games").rglob("*.py"), *Path("xmas").rglob("*.py")]):
        if "migrations" in path.parts or "compat" in path.parts:
            continue
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        yield f"{module}:"
        exported = getattr(pkgutil.resolve_name(f"{module}:"), "__all__", [])
        for name in dict.fromkeys([*_defined(ast.parse(path.read_bytes()).body), *exported]):
            parts = name.split(".")
            if name in INCIDENTAL or "Meta" in parts or any(p.startswith("_") for p in parts):
                continue
            try:
                found = parameters(pkgutil.resolve_name(f"{module}:{name}"))
            except AttributeError:  # a form's field, or a dataclass's field with a factory
                continue
            yield f"{module}:{name}" + ("" if found is None else f"({','.join(found)})")


def takes_the_same_calls(old, new):
    """Whether every call that suits the `old` parameters suits the `new` ones."""
    if new == ["*args", "**kwargs"]:  # as early versions of Python 3.11 see Django's storages
        return True
    kept = all(now in (was, f"{was}=") for was, now in zip(old, new, strict=False))
    optional = all(each.endswith("=") or each.startswith("*") for each in new[len(old) :])
    return len(new) >= len(old) and kept and optional


def broken(released):
    for line in released:
        name, _, old = line.removesuffix(")").partition("(")
        try:
            new = parameters(pkgutil.resolve_name(name))
        except (ImportError, AttributeError):
            yield name
            continue
        if "(" in line and not takes_the_same_calls(old.split(",") if old else [], new or []):
            yield name


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "xmas.settings")
    django.setup()
    import xmas.running.reactor  # noqa: F401 - it must come before any of Daphne

    found = broken(Path(sys.argv[1]).read_text().split()) if sys.argv[1:] else lines()
    print(*found, sep="\n")
