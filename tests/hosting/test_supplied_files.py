"""The files in deploy/, and the page that lists the settings."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib
from unittest.mock import Mock

import pytest
import twisted
from packaging.requirements import Requirement
from twisted.internet.abstract import FileDescriptor
from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPChannel

from games.limits import rates
from harness.server import ROOT, Server, wait_for
from harness.services import find_program

SETTINGS_PAGE = (ROOT / "docs" / "hosting" / "settings.md").read_text("utf-8")


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "xmas.service"
    supplied = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(supplied.replace("/opt/xmas/bin/xmas", f"{sys.executable} -m xmas"))
    verify = [find_program("systemd-analyze"), "verify", unit]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, re.findall(r".*xmas\.service.*", done.stderr)) == (0, [])


def test_the_supplied_settings_pass_the_deployment_checks(tmp_path):
    lines = (ROOT / "deploy" / "xmas.env").read_text()
    supplied = dict(re.findall(r"^#?(XMAS_\w+)=(.*)", lines, re.MULTILINE))
    site = Server(tmp_path / "data", **{**supplied, "XMAS_DATA_DIR": str(tmp_path / "data")})
    assert "no issues" in site.command("check", "--deploy", "--fail-level", "WARNING")


def test_every_setting_is_documented():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("xmas/**/*.py"))
    read = set(re.findall(r'"(XMAS_[A-Z_]+|[A-Z]+_URL|PORT)"', source))
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", SETTINGS_PAGE, re.MULTILINE))


def test_every_rate_limit_is_documented_as_it_is():
    limits = [each for each in vars(rates).values() if isinstance(each, rates.Limit)]
    rows = re.findall(r"^\| ([^|]+) \| (\d+) \| (\d+) \|", SETTINGS_PAGE, re.MULTILINE)
    assert {(name, int(times), int(minutes)) for name, times, minutes in rows} == {
        (limit.name, limit.times, limit.window // rates.MINUTE) for limit in limits
    }


def test_the_dockerfile_has_no_volume_line_which_railway_refuses():
    lines = (ROOT / "deploy" / "Dockerfile").read_text().splitlines()
    assert [line for line in lines if line.upper().startswith("VOLUME")] == []


def test_the_containers_health_check_follows_the_port_setting(serve):
    check = re.search(r"HEALTHCHECK .* CMD (.*)", (ROOT / "deploy" / "Dockerfile").read_text())
    command = [sys.executable, *json.loads(check[1])[1:]]
    port = str(serve().port)
    wait_for(lambda: subprocess.run(command, env={"PORT": port}).returncode == 0)


@pytest.mark.parametrize("python", ["3.11", "3.14", "3.15"])
@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64")],
)
def test_each_system_has_one_pin_for_each_package(python, system, machine):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    there = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    chosen = [pin.name for pin in pins if not pin.marker or pin.marker.evaluate(there)]
    assert sorted(chosen) == sorted({pin.name for pin in pins})


def test_twisted_is_not_upgraded_beyond_the_year_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    required = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    assert twisted.__version__ in required["twisted"]
    assert f"{twisted.version.major + 1}.1" not in required["twisted"]


def test_twisted_still_has_the_private_names_that_the_limits_read():
    channel, wire = HTTPChannel(), FileDescriptor(reactor=Mock())
    channel.makeConnection(StringTransport())
    channel.dataReceived(b"POST /records/?a HTTP/1.1\r\n")
    assert channel._path == b"/records/?a"
    wire.connected = True
    wire.write(b"unsent")
    assert len(wire.dataBuffer) - wire.offset + wire._tempDataLen == len(b"unsent")


def test_a_failed_install_names_the_system_and_is_not_taken_for_done(tmp_path):
    for name in ("scripts/setup", "pyproject.toml", "constraints.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    (tmp_path / "uv").symlink_to(shutil.which("false"))
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}"}
    done = subprocess.run([tmp_path / "scripts/setup"], env=path, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"for Python {platform.python_version()} on " in done.stderr.splitlines()[-1]
    assert not list(tmp_path.glob(".venv/xmas-*"))
