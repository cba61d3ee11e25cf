"""A release's routes, commands, flags, settings, tasks, models and migrations are still there."""

import json
import subprocess
import sys

import pytest
from django.urls import resolve, reverse

from harness.server import ROOT, XMAS, Server
from tests.released.releases import HERE

# For each of argparse's `nargs`, the others that take whatever it takes.
WIDER = {None: ("?", "+", "*"), "?": ("*",), "+": ("*",)}


@pytest.fixture(scope="module")
def present(tmp_path_factory):
    environment = Server(tmp_path_factory.mktemp("surface") / "data").environment
    script = [sys.executable, HERE / "surface.py"]
    return json.loads(subprocess.check_output(script, env=environment, cwd=ROOT))


def test_every_route_has_the_same_name_and_path(release):
    assert release.surface["routes"]
    for route in release.surface["routes"]:
        assert reverse(route["name"], kwargs=route["kwargs"]) == route["path"]
        found = resolve(route["path"])
        assert route["shadowed"] or found.view_name == route["name"]


def test_every_command_is_there(release, present):
    then = {*release.surface["commands"], *release.surface["djangos_commands"]}
    assert then - {*present["commands"], *present["djangos_commands"]} == set()


def test_every_command_takes_the_same_flags_and_arguments(release, present):
    assert "--port" in release.surface["commands"]["serve"]
    for command, arguments in release.surface["commands"].items():
        taken = present["commands"][command]
        for name, then in arguments.items():
            where = f"xmas {command}: {name}"
            assert name in taken, where
            now = taken[name]
            assert now["values"] in (then["values"], *WIDER.get(then["values"], ())), where
            if now["choices"]:
                assert then["choices"], where
                assert set(then["choices"]) <= set(now["choices"]), where
        for name, now in taken.items():
            was_required = arguments.get(name, {}).get("required")
            assert was_required or not now["required"], f"xmas {command} now requires {name}"


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_setting_without_the_prefix_is_still_read(name, tmp_path):
    """The server warns only of unknown names that begin with XMAS_. test_site.py has those."""
    environment = Server(tmp_path / "data", **{name: "nonsense"}).environment
    done = subprocess.run([*XMAS, "check"], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"{name} must" in done.stderr


@pytest.mark.parametrize("names", ["tasks", "lanes"])
def test_what_a_stored_job_names_is_still_declared(release, present, names):
    assert release.surface[names]
    assert set(release.surface[names]) - set(present[names]) == set()


def test_every_model_keeps_its_app_label_and_table(release, present):
    assert release.surface["models"]
    for label, tables in release.surface["models"].items():
        assert {model: present["models"][label].get(model) for model in tables} == tables


def test_released_migrations_are_unedited(release, present):
    """A site that has run one never runs it again. Its file may move with its app."""
    released = release.surface["migrations"]
    assert released
    assert {name: present["migrations"].get(name) for name in released} == released
