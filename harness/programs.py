"""Saying which tests did not run for want of a program."""

import os
from collections import Counter, defaultdict

import pytest

NOT_TESTED = "NOT TESTED: "
GETTING_CHROMIUM = """\
Install Chromium from your system's packages, then run the tests again:
  Debian   sudo apt install chromium chromium-headless-shell
  Ubuntu   sudo apt install chromium-browser
  Fedora   sudo dnf install chromium
  macOS    brew install --cask google-chrome"""


def missing(program):
    """Skip the test for want of a program; in CI, fail it."""
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not installed", pytrace=False)
    pytest.skip(f"{NOT_TESTED}{program} is not installed")


def warning(lines):
    advice = [GETTING_CHROMIUM] if any("Chromium" in line for line in lines) else []
    return "\n".join(["!" * 78, *lines, *advice, "!" * 78])


def not_tested(skipped):
    """Lines that count pytest's reports of skipped tests, by missing program and by file."""
    files = defaultdict(Counter)
    for report in skipped:
        _path, _line, reason = report.longrepr
        if NOT_TESTED in reason:
            files[reason.removeprefix("Skipped: ")][report.fspath] += 1
    for reason, counts in sorted(files.items()):
        yield f"{reason}. Tests skipped: {counts.total()}"
        yield from (f"  {count:3} in {file}" for file, count in sorted(counts.items()))
