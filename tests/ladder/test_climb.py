"""What counts for the climb, and which level it leads to."""

import pytest

from games.lobby import rematch, seating, starting
from games.people.merging import merge
from games.standings.models import Step
from games.tree import turns
from games.tree.ladder import climb
from games.tree.ladder.climb import Climb, climb_of
from games.tree.ladder.starting import start_level
from games.tree.learning.guided import start_guided
from harness.factories import make_game, make_player
from harness.ladder import climbed, finish
from harness.tree_games import close

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("games", "suited"),
    [
        ("", 1),
        ("W1", 2),
        ("W5", 6),
        ("W8 W8", 8),
        ("W5 W1", 6),
        ("L1 L1 L1 L1", 1),
        ("W2 L3 L3", 3),
        ("W2 L3 L3 L3", 2),
        ("W2 L3 L3 L3 L2 L2 L2", 1),
        ("W2 L3 L3 L3 W2 L3", 3),
        ("W8 L8 L8 W8 L8", 8),
        ("W2 L8 L8 L8", 3),
        ("W2 M3 M3 M3", 3),
    ],
)
def test_the_level_follows_wins_losses_and_middle_places(games, suited):
    found = Climb()
    for how, level in games.split():
        found.add(int(level), won=how == "W", came_last=how == "L")
    assert found.suited == suited


def test_against_several_only_first_and_last_place_move_a_player():
    nan = make_player(account=True)
    climbed(nan, 3, place=1, opponents=4)
    for place in (5, 4, 2, 5):
        climbed(nan, 4, place, opponents=4)
    assert climb_of(nan).suited == 4
    climbed(nan, 4, place=5, opponents=4)
    found = climb_of(nan)
    assert (found.suited, found.won, found.played) == (3, {3: 1}, {3: 1, 4: 5})
    assert not Step.objects.exists()


def test_resigning_is_a_loss():
    nan = make_player()
    game = start_level(nan, 2)
    turns.resign(game, game.seats.get(player=nan))
    assert climb_of(nan).losses_in_a_row == {2: 1}


def test_other_games_do_not_count():
    nan = make_player()
    finish(start_guided(nan), 1)
    finish(make_game(players=[nan], bots=["level-8"], option=3), 1)
    finish(starting.play_now("rush", nan), 1)
    close(start_level(nan, 4))
    start_level(nan, 5)
    assert climb_of(nan) == Climb()


def test_a_rematch_counts_until_a_friend_joins():
    nan, bob = make_player("Nan"), make_player("Bob")
    second = rematch.rematch(climbed(nan, 2), nan)
    rematch.wait_for_next(second, bob)
    finish(second, 1)
    for player in (nan, bob):
        third = rematch.rematch(second, player)
    third.refresh_from_db()
    turns.resign(third, third.seats.get(player=bob))
    turns.resign(third, third.seats.get(player=nan))
    assert nan.results.count() == 3
    assert (climb_of(nan).played, climb_of(bob).played) == ({2: 2}, {})


def test_a_guests_climb_joins_their_accounts():
    guest, nan = make_player("Robin"), make_player("Nan", account=True)
    climbed(nan, 1)
    climbed(guest, 4)
    merge(guest, nan)
    assert (climb_of(nan).suited, climb_of(nan).won) == (5, {1: 1, 4: 1})


def test_one_query_reads_only_the_latest_games(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(climb, "GAMES_READ", 2)
    nan = make_player()
    for level in (1, 2, 3):
        climbed(nan, level)
    with django_assert_num_queries(1):
        assert climb_of(nan).won == {2: 1, 3: 1}


def test_a_win_over_a_swapped_bot_does_not_count():
    player = make_player("Wendy")
    game = start_level(player, 8)
    rematch.wait_for_next(game, make_player("Bob"))
    lobby = rematch.rematch(finish(game, 2), player)
    seating.remove_seat(lobby, lobby.seats.exclude(bot="").get().pk)
    seating.add_bot(lobby, "level-1")
    won = finish(starting.start(lobby), 1)
    assert not climb_of(player).won
    assert climb.level_of(won) is None
