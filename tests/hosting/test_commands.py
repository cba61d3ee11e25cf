"""The `xmas` command, as an operator first meets it."""

import re
import tomllib

import pytest

from harness.commands import refusal
from harness.server import ROOT, Server, free_port
from xmas import cli
from xmas.management import utility


@pytest.fixture
def new(tmp_path):
    return Server(tmp_path / "data")


def test_the_version_is_ours_and_not_djangos(new):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert new.command("--version") == f"Xmas {project['version']}\n"


def test_the_overview_and_the_hosting_page_list_every_command():
    listed = set(re.findall(r"^  (\w+) ", cli.OVERVIEW, re.MULTILINE))
    assert listed == {*utility.OURS, *cli.WITHOUT_DATABASE} - {"migrate"}
    page = (ROOT / "docs" / "hosting" / "running.md").read_text("utf-8")
    assert listed - set(cli.WITHOUT_DATABASE) <= set(re.findall(r"`xmas (\w+)", page))


def test_help_needs_no_site_and_leaves_out_djangos_options(new):
    for arguments in (("verify", "--help"), ("help", "verify")):
        printed = new.command(*arguments)
        assert "Replay every stored game" in printed
        assert "--pythonpath" not in printed


def test_the_admins_account_can_be_made_before_the_first_start(new):
    printed = new.command("createsuperuser", "--noinput", "--username=nan", "--email=n@example.org")
    assert printed.splitlines() == [
        f"Data is in {new.data_dir}",
        "Superuser created successfully.",
        "Sign in at /admin/ on the site.",
    ]


@pytest.mark.parametrize("command", ["changepassword", "acceptkeys"])
def test_a_command_says_when_there_is_no_site(new, command):
    assert f"{new.data_dir} is not set up" in refusal(new, command)


@pytest.mark.parametrize("command", [*utility.NEED_A_DATABASE, "createsuperuser"])
def test_a_command_says_when_postgresql_is_down(new, command):
    url = f"postgres://xmas@127.0.0.1:{free_port()}/xmas"
    assert refusal(new, command, DATABASE_URL=url).startswith("Cannot use PostgreSQL")
