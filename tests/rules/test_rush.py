from dataclasses import replace

import pytest

from games.rules import rush
from games.rules.errors import IllegalMoveError
from games.rules.rush import Grab, Out, Pass, Redeal, Timeout


def holding(*hands, lives=1, **changes):
    position = rush.start("test", len(hands), lives)
    return replace(position, hands=tuple(tuple(hand.split()) for hand in hands), **changes)


def play(position, *moves):
    for move in moves:
        position = rush.apply(position, move)
    return position


TABLE = holding("7 7 7 7", "1 2 santa sing", "3 4 5 6")


def test_a_waiting_dealer_picks_up_the_next_discard():
    waiting = play(holding("1 2 3 4", "5 6 7 8", draw=()), Pass(0, "1"))
    assert waiting.hands[0] == ("2", "3", "4")
    after = play(waiting, Pass(1, "8"))
    assert after.hands == (("2", "3", "4", "8"), ("1", "5", "6", "7"))
    assert after.draw == after.discard == ()


def test_the_deal_passes_over_a_player_who_is_out():
    after = play(TABLE, Grab(0), Grab(2))
    assert (after.lives, after.dealer, after.hands[1]) == ((1, 0, 1), 2, ())


def test_a_redeal_during_a_rush_costs_nobody_anything():
    after = play(TABLE, Grab(0), Redeal())
    assert (after.lives, after.dealer, after.tokens, after.shuffles) == ((1, 1, 1), 0, (), 2)


def test_being_put_out_takes_every_life():
    assert play(holding("1 2 3 4", "5 6 7 8", lives=5), Out(0, "left")).places == (2, 1)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([Pass(1, "santa")], "Ho ho ho!"),
        ([Pass(1, "santa", "ho ho ho!")], "Ho ho ho!"),
        ([Pass(1, "sing", " \t")], "a song"),
        ([Pass(1, "9")], "not in the hand"),
        ([Pass(1, "1"), Pass(1, "2")], "four cards"),
        ([Grab(0), Pass(1, "1")], "during a rush"),
        ([Grab(0), Grab(0)], "only one token"),
        ([Grab(3)], "not in the game"),
        ([Timeout(1)], "time out"),
        ([Grab(0), Timeout(0)], "time out"),
        ([Out(1, "left"), Out(1, "left")], "not in the game"),
        ([Out(1, "left"), Out(2, "left"), Redeal()], "over"),
    ],
)
def test_illegal_moves(moves, reason):
    before = play(TABLE, *moves[:-1])
    with pytest.raises(IllegalMoveError, match=reason):
        rush.apply(before, moves[-1])


def test_for_points_the_last_hand_ends_the_game_and_nobody_is_out():
    table = replace(rush.FOR_POINTS.start("test", 3, 1), hands=TABLE.hands)
    after = play(table, Grab(0), Timeout(1))
    assert (after.score.points, after.lives, after.places) == ((3, 0, 0), (1, 1, 1), (1, 2, 3))
    with pytest.raises(IllegalMoveError, match="over"):
        rush.apply(after, Redeal())
