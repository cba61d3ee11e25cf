"""The files in deploy/, and the page that lists the settings."""

import re
import subprocess
import sys

from games.limits import rates
from harness.server import ROOT, Server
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
    read = set(re.findall(r'"(XMAS_[A-Z_]+|[A-Z]+_URL)"', source))
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", SETTINGS_PAGE, re.MULTILINE))


def test_every_rate_limit_is_documented_as_it_is():
    limits = [each for each in vars(rates).values() if isinstance(each, rates.Limit)]
    rows = re.findall(r"^\| ([^|]+) \| (\d+) \| (\d+) \|", SETTINGS_PAGE, re.MULTILINE)
    assert {(name, int(times), int(minutes)) for name, times, minutes in rows} == {
        (limit.name, limit.times, limit.window // rates.MINUTE) for limit in limits
    }
