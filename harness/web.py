"""Plain clients for a real server: no browser, and no proxy from the environment."""

import requests
from websockets.sync.client import connect

COOKIE = "xmas_device"
CSRF = "x" * 32


def session(token=None):
    """A player's browser, as far as cookies go. It may POST at once."""
    browser = requests.Session()
    browser.trust_env = False
    browser.headers["X-CSRFToken"] = CSRF
    browser.headers["Cookie"] = f"csrftoken={CSRF}" + (f"; {COOKIE}={token}" if token else "")
    return browser


def get(url, **options):
    return session().get(url, timeout=60, allow_redirects=False, **options)


def open_socket(url, token=None, **options):
    headers = {"Cookie": f"{COOKIE}={token}"} if token else {}
    options = {"additional_headers": headers, "proxy": None, "open_timeout": 60, **options}
    return connect(url.replace("http", "ws", 1), **options)
