import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.rules.tree import Resign
from games.tables.store import position_of
from games.tree import turns
from games.tree.positions import played
from harness.tree_games import HTMX, Tab, new_game, play, position, sensible_move

pytestmark = pytest.mark.django_db
THREE = ("Wendy", "Bob", "Poki")


def test_the_position_is_the_one_that_the_moves_give():
    games = [new_game(THREE), new_game(THREE, option=20), new_game(), new_game(seed="holly")]
    for _ in range(5):
        for game in games:
            play(game)
            assert played(game, game.seats.count()).position == position_of(game)


def test_a_move_that_was_rolled_back_leaves_no_trace():
    game = new_game(THREE)
    with transaction.atomic():
        undone = played(turns.play(game, 0, Resign(0)).game, 3).position
        transaction.set_rollback(True)
    game = turns.play(game, 0, sensible_move(game), stand_in=True).game
    assert played(game, 3).position == position_of(game) != undone
    assert played(game, 3).stand_ins == {0}


def test_a_move_keeps_to_its_queries():
    game = new_game(THREE)
    play(game, 3)
    tab = Tab(game, position(game).turn)
    form = {"seat": position(game).turn, "seen": game.move_count, "row": 1}
    with CaptureQueriesContext(connection) as queries:
        tab.client.post(f"{tab.url}tree/move/", form, headers=HTMX)
    count = len(queries)
    assert len(position(game).log) == 4
    assert count <= 33
