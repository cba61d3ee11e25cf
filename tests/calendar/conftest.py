from datetime import date

import pytest

from harness.doors import make_door


@pytest.fixture
def door(db, clock):
    """Today's: the clock stands at noon on 1 December 2026."""
    return make_door(date(2026, 12, 1))
