"""The site: settings, URLs, the ASGI app, the `xmas` command and the background loop."""
