"""Every page and phase of the site, for the access checks and the screenshots.

Each module's `scenes(server, phones)` sets up its own data and yields `name, page`.
"""

import pkgutil
from importlib import import_module

GALLERIES = sorted(module.name for module in pkgutil.iter_modules(__path__))


def scenes(gallery, server, phones):
    return import_module(f"{__name__}.{gallery}").scenes(server, phones)
