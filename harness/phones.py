"""Browser pages that stand for players' phones."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

COOKIE = "xmas_device"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


class Phones:
    """Call it for a page in a browser profile of its own."""

    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        self.foreign_requests = []

    def __call__(self, base_url, token=None, **options):
        context = self.browser.new_context(base_url=base_url, **{**PHONE, **options})
        context.set_default_timeout(30_000)
        if token:
            context.add_cookies([{"name": COOKIE, "value": token, "url": base_url}])
        context.on("request", self._note_foreign)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_blocked)
        return page

    def close(self):
        for context in self.browser.contexts:
            context.close()

    def _note_foreign(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "party.test"):
            self.foreign_requests.append(request.url)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def axe_violations(page):
    found = Axe().run(page).response["violations"]
    return [f"{rule['id']}: {node['html'][:120]}" for rule in found for node in rule["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
