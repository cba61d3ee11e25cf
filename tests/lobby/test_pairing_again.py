"""Two on one Rush tablet, when one of them leaves the lobby and comes back."""

import pytest

from games.lobby import starting
from harness.factories import make_lobby

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("way", "form"), [("sit/", {}), ("together/", {"name1": "Gran"})])
def test_whoever_takes_the_free_end_shares_the_tablet(client, way, form):
    game = make_lobby("rush")
    path = game.get_absolute_url()
    client.post(f"{path}together/", {"name1": "Ann", "name2": "Kid"})
    client.post(f"{path}stand/")
    assert game.seats.exclude(shared_device=None).get().name == "Kid"
    client.post(path + way, form)
    starting.start(game)
    assert game.seats.exclude(shared_device=None).count() == 2
    assert 'id="pair"' in client.get(path).text
