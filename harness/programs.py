import os

import pytest


def missing(program):
    """Skip the test for want of a program; in CI, fail it."""
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not installed", pytrace=False)
    pytest.skip(f"NOT TESTED: {program} is not installed")
