"""The site: settings, URLs, the ASGI app, the `xmas` command and the background loop."""

import games  # noqa: F401 - it keeps this package's old names importable too
