"""The draw makes somebody the host, who must get no more say over a rival's seat."""

import pytest
from django.urls import reverse

from games.leagues import store
from games.lobby.rematch import rematch
from games.tables import link_requests, seat_links
from games.tables.errors import TableError
from harness.factories import client_for
from harness.leagues import make_league, play_out
from harness.tree_games import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return store.games_in_play(make_league(4)).first()


def test_the_host_cannot_take_a_rivals_seat(game):
    rival = game.seats.exclude(player=game.host).first()
    with pytest.raises(TableError):
        seat_links.give(rival, game.host)
    link_requests.ask(rival)
    with pytest.raises(TableError, match="must agree"):
        seat_links.give(rival, game.host)


def test_two_rivals_let_a_guest_back_in(game, client):
    rival, third, _ = game.seats.exclude(player=game.host)
    way_in = reverse("flows:way_in", args=[game.slug, rival.player_id])
    assert "Ask the others for a link" in words(client.get(way_in))
    host, page = client_for(game.host), reverse("tables:seats", args=[game.slug])
    assert "Nobody is asking" in words(host.get(page))
    link_requests.ask(rival)
    assert "Agree only if" in words(host.get(page))
    link_requests.agree(rival, game.host)
    assert seat_links.find(seat_links.give(rival, third.player)).seat == rival


def test_a_rematch_is_an_ordinary_table(game):
    play_out(game)
    again = rematch(game, game.host)
    assert link_requests.gives_alone(again, again.host_id)
