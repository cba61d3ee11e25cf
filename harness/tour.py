"""Walking through the gallery outside pytest."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness.chromium import chromium
from harness.phones import Phones
from harness.server import Server


@contextmanager
def new_site():
    """A real server with no data, and phones to open it with."""
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        if browser is None:
            sys.exit("Chromium was not found. Install it, or run scripts/test to fetch it.")
        server = Server(Path(folder) / "data").prepare().start()
        try:
            yield server, Phones(browser)
        finally:
            server.stop()
