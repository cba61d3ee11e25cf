"""What the tests tell a developer about themselves."""

import os
import subprocess
import sys
from contextlib import nullcontext
from unittest.mock import Mock

import pytest
from django.utils.deprecation import RemovedAfterNextVersionWarning, RemovedInNextVersionWarning

from harness import chromium
from harness.server import ROOT, Server

PACKAGES = ("apt install chromium", "dnf install chromium", "brew install")


def test_a_failed_fetch_of_chromium_names_the_packages(monkeypatch, capsys):
    monkeypatch.setattr(chromium, "sync_playwright", nullcontext)
    monkeypatch.setattr(chromium, "on_path", lambda: None)
    monkeypatch.setattr(chromium, "find", lambda playwright: None)
    monkeypatch.setattr(subprocess, "run", Mock(return_value=Mock(returncode=1)))
    chromium.fetch_if_missing()
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("WILL NOT RUN", *PACKAGES))


@pytest.mark.skipif(os.path.exists(chromium.ON_MACOS), reason="this browser cannot be hidden")
def test_a_run_without_chromium_ends_with_what_was_skipped(tmp_path):
    hidden = {"CI": "", "PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    command = [sys.executable, "-m", "pytest", "tests/browser/test_access.py", "-k", "bad_page"]
    printed = subprocess.check_output(command, env=os.environ | hidden, cwd=ROOT, text=True)
    _before, _pytests_last_line, end = printed.rpartition("1 skipped")
    assert "Chromium is not installed. Tests skipped: 1" in end
    assert all(words in end for words in ("1 in tests/browser/test_access.py", *PACKAGES))


@pytest.mark.parametrize("kind", [RemovedInNextVersionWarning, RemovedAfterNextVersionWarning])
def test_a_deprecation_is_an_error_here_and_in_a_real_server(kind, tmp_path):
    code = (
        f"import warnings, {kind.__module__} as kinds; warnings.warn('old', kinds.{kind.__name__})"
    )
    with pytest.raises(kind):
        exec(code)
    environment = Server(tmp_path / "data").environment
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.returncode == 1
    assert f"{kind.__name__}: old" in done.stderr.decode()
