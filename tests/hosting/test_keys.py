"""Servers that share a database must share their keys."""

import shutil
import subprocess

import pytest

from harness.commands import refusal
from harness.server import XMAS, Server


def warnings_on_starting(server):
    server.log_path.unlink(missing_ok=True)
    server.start().stop()
    assert "Traceback" not in server.log
    return [line for line in server.log.splitlines() if line.startswith("Warning")]


def test_a_second_server_is_warned_until_it_has_the_first_ones_keys(postgres_site, tmp_path):
    first, second = (Server(tmp_path / name, DATABASE_URL=postgres_site) for name in "ab")
    assert warnings_on_starting(first) == []
    (warning,) = warnings_on_starting(second)
    assert f"{second.data_dir / 'keys'} are not this site's" in warning

    backup = [*XMAS, "backup", tmp_path / "site.zip"]
    done = subprocess.run(backup, env=second.environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, f"{warning}\n")

    shutil.copytree(first.data_dir / "keys", second.data_dir / "keys", dirs_exist_ok=True)
    assert warnings_on_starting(second) == []


@pytest.mark.parametrize("lost", ["secret", "push.pem"])
def test_a_site_that_lost_a_key_runs_and_can_accept_the_new_one(idle_site, lost):
    assert warnings_on_starting(idle_site) == []
    (idle_site.data_dir / "keys" / lost).unlink()
    (warning,) = warnings_on_starting(idle_site)
    assert "`xmas acceptkeys`" in warning
    assert "are now the site's own" in idle_site.command("acceptkeys")
    assert warnings_on_starting(idle_site) == []


def test_a_damaged_push_key_is_named(idle_site):
    (idle_site.data_dir / "keys" / "push.pem").write_text("half a k")
    assert "push.pem is damaged" in refusal(idle_site, "serve", "--port", idle_site.port)
