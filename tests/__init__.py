import games  # noqa: F401 - it keeps `python -m tests.support.services` working
