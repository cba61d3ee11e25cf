"""Every page and phase of the site, for the access checks and the screenshots.

Each module's `scenes(server, phones)` sets up its own data and yields `name, page`.
"""

import pkgutil
from importlib import import_module

from playwright.sync_api import expect

GALLERIES = sorted(module.name for module in pkgutil.iter_modules(__path__))


def scenes(gallery, server, phones):
    for name, page in import_module(f"{__name__}.{gallery}").scenes(server, phones):
        # A click does not wait for htmx, whose answer may redraw the page or lead to another.
        expect(page.locator(".htmx-request")).to_have_count(0)
        page.wait_for_load_state()
        yield name, page
