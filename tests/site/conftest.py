import re
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders

from harness.chromium import chromium
from harness.phones import Phones
from harness.programs import missing

HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "default-src 'self'",
}


@pytest.fixture(scope="module")
def browser():
    """These tests are many and short, and none needs the ORM, so a file's tests share a browser."""
    with chromium() as running:
        if running is None:
            missing("Chromium")
        yield running


@pytest.fixture
def phones(browser):
    opened = Phones(browser)
    yield opened
    for context in browser.contexts:
        context.close()
    assert opened.errors == []


@pytest.fixture
def show(phones):
    """Open some HTML with the real static files, on an insecure origin as at a party.

    Every request is answered here. `answers` maps a path to its status and body.
    """

    def show(html, answers=None, **options):
        pages = {"/": (200, html), **(answers or {})}

        def answer(route):
            path = urlsplit(route.request.url).path
            if path in pages:
                status, body = pages[path]
                route.fulfill(status=status, body=body, headers=HEADERS)
            elif file := finders.find(re.sub(r"^/(static/(v-\w+/)?)?", "", path)):
                route.fulfill(path=file)
            else:
                route.abort()

        page = phones("http://party.test", viewport={"width": 320, "height": 640}, **options)
        page.route("**/*", answer)
        page.goto("/")
        return page

    return show
