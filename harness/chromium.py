"""Finding Chromium. Run as a module, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# The same engine, which opens a page for a fraction of the work but shows no notifications.
SHELL = "chromium-headless-shell"
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    # party.test is an insecure origin, as at a party on home Wi-Fi. Nothing else resolves.
    "--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def find(playwright):
    fetched = playwright.chromium.executable_path
    return on_path() or (fetched if os.path.exists(fetched) else None)


@contextmanager
def chromium(whole=False):
    """A running browser, or None if there is none to run."""
    with sync_playwright() as playwright:
        path = (not whole and shutil.which(SHELL)) or find(playwright)
        yield playwright.chromium.launch(executable_path=path, args=FLAGS) if path else None


def fetch_if_missing():
    if on_path():
        return
    with sync_playwright() as playwright:
        if find(playwright):
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        line = "!" * 78
        print(f"{line}\nNo Chromium was found or fetched: THE BROWSER TESTS WILL NOT RUN.\n{line}")


if __name__ == "__main__":
    fetch_if_missing()
