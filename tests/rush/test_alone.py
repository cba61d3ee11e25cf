"""Rush alone: bots at the player's speed, and their best time."""

import pytest

from games.lobby.rematch import rematch
from games.lobby.starting import play_now
from games.rush.guided import start_guided
from games.rush.hosting.storage import open_table
from harness.factories import client_for, make_player
from harness.ladder import finish
from harness.rush_table import Party
from harness.tree_games import words

pytestmark = pytest.mark.django_db


def raced(game, *times):
    game.seats.filter(bot="").update(reactions_ms=times)
    return game


def speeds(game):
    """Of the bots at a live table that is set up as this game's is."""
    setup = open_table(game.pk, "test", alone=True).setup
    party = Party([each.bot for each in setup.roster.sitters], matched_ms=setup.matched_ms)
    return [bot.speed for bot in party.table.stand_ins.bots.values()]


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ([], [1400, 1200, 1000]),
        ([400, 500, 4000], [700, 600, 500]),
        ([400] * 20 + [2000] * 5, [2800, 2400, 2000]),
        ([100], [420, 360, 300]),
        ([4900], [4200, 3600, 3000]),
    ],
)
def test_the_bots_follow_recent_reactions_even_from_an_unfinished_game(times, expected):
    nan = make_player()
    raced(play_now("rush", nan), *times)
    raced(play_now("rush", make_player("Bob")), 250)
    found = speeds(play_now("rush", nan))
    assert [speed.reaction_ms for speed in found] == expected
    assert found[0].pass_seconds > found[2].pass_seconds or times == [4900]


def test_a_rematch_sets_the_speed_again_also_after_the_guided_game():
    nan = make_player()
    game = rematch(finish(raced(start_guided(nan), 2000), 1), nan)
    assert [speed.reaction_ms for speed in speeds(game)] == [2800, 2400]
    game = rematch(finish(raced(game, 500, 500), 1), nan)
    assert [speed.reaction_ms for speed in speeds(game)] == [700, 600]


def test_the_result_shows_the_best_time_beside_the_earlier_best():
    nan = make_player()
    games = [finish(raced(play_now("rush", nan), *t), 2) for t in ([], [700, 520], [431], [600])]
    none, first, better, worse = (words(client_for(nan).get(g.get_absolute_url())) for g in games)
    assert "best time" not in none
    assert "Your best time: 0.520 s" in first
    assert "recent best" not in first
    assert "Your best time: 0.431 s That beats your recent best of 0.520 s!" in better
    assert "Your best time: 0.600 s Your recent best is 0.431 s." in worse
