import pytest

from games.standings import circles
from harness.factories import make_player


@pytest.fixture
def four(db):
    return [make_player(name, account=True) for name in ("Ann", "Bob", "Cy", "Di")]


@pytest.fixture
def family(four):
    """Ann owns it, and Di is not in it."""
    circle = circles.create(four[0], "The Frosts")
    circle.members.add(*four[1:3])
    return circle
