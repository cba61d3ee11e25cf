"""Finding Chromium. Run as a module, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

from playwright.sync_api import sync_playwright

from harness.programs import warning

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# The same engine, which opens a page for a fraction of the work but shows no notifications.
SHELL = "chromium-headless-shell"
FLAGS = (
    "--disable-gpu",
    "--in-process-gpu",
    # No page lives long enough to repay V8's slowest compiler or its frequent small collections.
    "--js-flags=--max-optimized-bytecode-size=0 --min-semi-space-size=64 --max-semi-space-size=64",
    "--disable-quic",
    "--disable-background-networking",
    # party.test is an insecure origin, as at a party on home Wi-Fi. Nothing else resolves.
    "--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def on_path():
    return next(filter(None, map(shutil.which, (*NAMES, ON_MACOS))), None)


def find(playwright):
    fetched = playwright.chromium.executable_path
    return on_path() or (fetched if os.path.exists(fetched) else None)


@contextmanager
def browsers():
    """Yields `launch(whole)`, which starts each kind of browser once. None means there is none."""
    with sync_playwright() as playwright:

        @cache
        def launch(whole):
            path = (not whole and shutil.which(SHELL)) or find(playwright)
            return playwright.chromium.launch(executable_path=path, args=FLAGS) if path else None

        yield launch


@contextmanager
def chromium(whole=False):
    """A running browser, or None if there is none to run."""
    with browsers() as launch:
        yield launch(whole)


def fetch_if_missing():
    if on_path():
        return
    with sync_playwright() as playwright:
        if find(playwright):
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        print(warning(["No Chromium was found or fetched: THE BROWSER TESTS WILL NOT RUN."]))


if __name__ == "__main__":
    fetch_if_missing()
