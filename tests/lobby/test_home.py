import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby.starting import start
from games.tables.store import end
from harness.factories import client_for, make_game, make_lobby, make_player

pytestmark = pytest.mark.django_db


def listed(client):
    return re.findall(r'id="game-(\w+)"', client.get("/").text)


def test_games_that_wait_for_you_come_first():
    wendy = make_player()
    mine, theirs, over = (make_game(players=[wendy, "Bob"]) for _ in range(3))
    for game, name in ((mine, "Wendy"), (theirs, "Bob")):
        game.seats.update(to_play=False)
        game.seats.filter(player__name=name).update(to_play=True)
    end(over, [1, 2])
    make_game()
    assert listed(client_for(wendy)) == [mine.slug, theirs.slug]


def test_a_listed_game_is_offered_while_it_has_room(client):
    game = make_lobby(listed=True)
    make_lobby()
    make_lobby(listed=True, bots=["elf"] * 3)
    assert listed(client) == [game.slug]
    start(game)
    assert listed(client) == []


def test_the_home_page_costs_the_same_for_any_number_of_games():
    wendy = make_player()
    client, costs = client_for(wendy), []
    for count in (1, 5):
        for _ in range(count):
            make_game(players=[wendy, "Bob"], bots=["elf"])
            make_lobby(listed=True)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        costs.append(len(queries))
    assert costs[0] == costs[1]
