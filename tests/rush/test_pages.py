from itertools import pairwise

import pytest
from django.urls import reverse

from games.lobby.seating import open_table
from games.rush.log import log_of
from games.tables import store
from games.tables.store import end
from harness.factories import client_for, make_game, make_player
from harness.recorded_games import rush_game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("address", "has_code"), [("http://127.0.0.1:8000", False), ("http://192.168.1.7:8000", True)]
)
def test_the_big_screen_asks_for_a_scan_only_beside_a_qr_code(settings, address, has_code):
    settings.SERVED_URLS = [address]
    game = open_table("rush", make_player("Wendy"))
    url = reverse("rush:screen", args=[game.slug])
    page = client_for(game.host).get(url, headers={"host": "127.0.0.1:8000"}).text
    assert ("Only this computer" not in page) == has_code
    assert ("Scan the code" in page) == has_code


@pytest.mark.parametrize(("names", "has_chat"), [(["Wendy"], False), (["Wendy", "Bob"], True)])
def test_the_result_has_a_chat_only_if_someone_could_read_it(names, has_chat):
    game = make_game("rush", names, bots=["gentle"])
    end(game, None)
    page = client_for(game.host).get(game.get_absolute_url()).text
    assert ('id="chat"' in page) == has_chat


def test_the_result_lists_each_hand_as_the_rules_end_it_and_replays_nothing(monkeypatch):
    game = rush_game(["Wendy", "Bob", "Nan", "Poki"], hands=2, option=2)
    position = store.position_of(game)
    cheat = position.playing[0]
    extra = [{"do": "redeal", "stall": True}, {"do": "out", "seat": cheat, "why": "cheat"}]
    store.store_moves(game, game.move_count, extra)
    end(game, None)
    record = store.record_of(game)
    steps = enumerate(pairwise(record.rules.positions(record.start(), record.moves)), 1)
    lost = [
        (number, seat, after.lives[seat])
        for number, (before, after) in steps
        for seat in range(4)
        if after.lives[seat] != before.lives[seat]
    ]
    monkeypatch.setattr(type(game.rules), "positions", None)
    monkeypatch.setattr(type(game.rules), "play", None)
    lines = log_of(game)
    assert [line.why for line in lines] == ["race", "race", "stall", "cheat"]
    assert [
        (each.after_move, each.loser.number, each.lives) for each in lines if each.loser
    ] == lost
    assert "too slow to judge" in client_for(game.host).get(game.get_absolute_url()).text
