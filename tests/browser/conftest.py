import pytest

from harness.chromium import browsers


@pytest.fixture(scope="package")
def launch():
    """One browser serves this folder. Each page has its own profile, so tests share nothing."""
    with browsers() as launcher:
        yield launcher
