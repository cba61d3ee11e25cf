"""Prints, as JSON, the routes, commands, tasks, models and migrations of the code at hand.

It describes a release when that release's fixtures are made, and the present code in the tests.
"""

import json
import os
import re
import runpy
import sys
from argparse import ArgumentParser
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch

import django
from django.apps import apps
from django.core.management import get_commands
from django.db.migrations.loader import MigrationLoader
from django.urls import URLResolver, get_resolver, resolve, reverse

NOT_OURS = ("django", "allauth", "template_partials")
SAMPLES = {"int": 12, "slug": "Ab_9-z", "str": "Ab.9", "path": "12", "day": "2026-12-24"}
SAMPLES_BY_NAME = {"app_label": "auth", "content_type_id": 12, "object_id": "12"}


def is_ours(module):
    return not module.startswith(NOT_OURS)


def routes(patterns, prefix="", namespace=""):
    """Each named route, with arguments that suit it and the path that they give."""
    for each in patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, pattern, inner)
        elif each.name:
            name, found = namespace + each.name, re.findall(r"<(?:(\w+):)?(\w+)>", pattern)
            kwargs = {key: SAMPLES_BY_NAME.get(key, SAMPLES[kind or "str"]) for kind, key in found}
            path = reverse(name, kwargs=kwargs)
            shadowed = resolve(path).view_name != name  # an earlier route answers in its place
            yield {
                "name": name,
                "pattern": pattern,
                "kwargs": kwargs,
                "path": path,
                "shadowed": shadowed,
            }


def arguments_of(command):
    """What `xmas COMMAND --help` is about to explain, with the flags that its help leaves out."""
    with (
        patch.object(sys, "argv", ["xmas", command, "--help"]),
        patch.object(ArgumentParser, "print_help", autospec=True) as print_help,
        suppress(SystemExit),
    ):
        runpy.run_module("xmas", run_name="__main__")
    actions = print_help.call_args.args[0]._actions
    positions = [each for each in actions if not each.option_strings]
    named = [(f"argument {number}", each) for number, each in enumerate(positions, 1)]
    named += [(flag, each) for each in actions for flag in each.option_strings]
    return {
        name: {
            "values": each.nargs,
            "required": each.required and each.nargs != "*",
            "choices": each.choices and list(each.choices),
        }
        for name, each in named
    }


def commands():
    own = [name for name, app in get_commands().items() if is_ours(app)]
    return {name: arguments_of(name) for name in sorted({*own, "arena", "hint", "replay"})}


def models():
    found = {}
    for model in apps.get_models(include_auto_created=True):
        found.setdefault(model._meta.app_label, {})[model._meta.model_name] = model._meta.db_table
    return found


def migrations():
    return {
        f"{app}.{name}": sha256(
            Path(sys.modules[each.__module__].__file__).read_bytes()
        ).hexdigest()
        for (app, name), each in sorted(MigrationLoader(None).disk_migrations.items())
        if is_ours(each.__module__)
    }


def describe():
    from games.jobs.queue import LANES, TASKS

    return {
        "routes": list(routes(get_resolver().url_patterns)),
        "commands": commands(),
        "djangos_commands": sorted(n for n, app in get_commands().items() if not is_ours(app)),
        "tasks": sorted(TASKS),
        "lanes": sorted(LANES),
        "models": models(),
        "migrations": migrations(),
    }


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "xmas.settings"
    django.setup()
    print(json.dumps(describe()))
