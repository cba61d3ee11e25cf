import pytest


@pytest.fixture(autouse=True)
def _database_and_clock(db, clock):
    """Every test here has a database, and time that stands still until it is moved."""
