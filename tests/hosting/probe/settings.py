"""The real site, with a few more routes that let a test see inside the server."""

from xmas.settings import *  # noqa: F403

ROOT_URLCONF = "tests.hosting.probe.urls"
