"""The levels' styles and good sense. Their strength is measured with `xmas arena`."""

from functools import cache
from statistics import fmean

import pytest

from games.bots.tree import BOTS, LADDER, choose, ladder
from games.bots.tree.packed import pack
from games.bots.tree.process_pool import INSTANT
from games.bots.tree.reindeer import GROUP_WORTH, worth
from games.bots.tree.sets import most_vp
from games.rules import tree
from games.rules.tree import Score, Set, Take
from tests.bots.tree.playing import bot_game, laid_out, own_view

BELOW_SANTA = LADDER[:-1]
BY_HABIT = LADDER[:3]


@cache
def turns_of(level):
    """The position before each move, the move, and the position after, in games against itself."""
    turns = []
    for number in range(12 if level in BY_HABIT else 3):
        seats = 2 + number % 3
        position = tree.start(str(number), seats, tree.DEFAULT_TARGETS[seats])
        while not position.over:
            move = choose(level, own_view(position), number)
            turns.append((position, move, position := tree.apply(position, move)))
    return turns


def moves_of(level, kind):
    return [move for _, move, _ in turns_of(level) if isinstance(move, kind)]


def choices(level, position, times=20):
    return [choose(level, own_view(position), seed) for seed in range(times)]


def absurdity(before, move, after):
    """Why anyone who knows the rules would laugh at the move, if they would."""
    hand = before.hands[move.seat]
    scored = move.vp if isinstance(move, Score) else 0
    if before.owed is not None and scored < most_vp(pack(hand)):
        return "leaves VP unscored on its last turn"
    if not isinstance(move, Take):
        return None
    odd = [item for item in tree.ITEMS if after.hands[move.seat].count(item) == 1]
    if tree.SANTA in move.pay and any(item in hand and item not in move.pay for item in odd):
        return "pays a Santa and keeps an odd card"
    if worth(pack(after.hands[move.seat])) <= worth(pack(hand)) - GROUP_WORTH[3]:
        return "pays away a whole set more than it gains"
    return None


def test_the_top_of_eight_levels_is_santa():
    assert list(LADDER) == [f"level-{number}" for number in range(1, 9)]
    assert BOTS["level-8"] is BOTS["santa"]


@pytest.mark.parametrize("level", BELOW_SANTA)
def test_no_move_is_absurd(level):
    assert [(why, turn[1]) for turn in turns_of(level) if (why := absurdity(*turn))] == []


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (laid_out("3 bell", "", vp=(0, 15), owed=frozenset({0})), Take(0, 1)),
        (laid_out("santa, bell", ""), Take(0, 2, ("santa",))),
        (laid_out("6 bell", "", rows=["tree"] * 5), Take(0, 3, ("bell", "bell"))),
    ],
)
def test_absurd_moves_would_be_noticed(position, move):
    assert absurdity(position, move, tree.apply(position, move))


@pytest.mark.parametrize("level", BELOW_SANTA)
def test_a_sure_win_is_always_taken(level):
    position = laid_out("6 bell, gift", "2 candy", vp=(12, 5))
    assert set(choices(level, position)) == {Score(0, (Set("bell", 6),))}


@pytest.mark.parametrize("level", ["level-1", "level-2"])
def test_the_first_two_levels_score_every_set_at_once(level):
    for before, move, _ in turns_of(level):
        assert isinstance(move, Score) == bool(most_vp(pack(before.hands[move.seat])))


def test_level_1_likes_cheap_rows_and_level_2_takes_any():
    position = laid_out("bell, candy, gift, tree", "")
    assert {move.row for move in choices("level-2", position, 60)} == {1, 2, 3, 4, 5}
    assert fmean(move.row <= 3 for move in moves_of("level-1", Take)) > 2 / 3


def test_level_3_hoards():
    assert fmean(move.vp for move in moves_of("level-3", Score)) > 5


def test_level_4_often_scores_too_early_and_level_6_sometimes():
    position = laid_out("3 bell, 2 snowman, 2 gift, candy", "tree")
    early = {
        level: fmean(isinstance(move, Score) for move in choices(level, position, 30))
        for level in LADDER[3:7]
    }
    assert early["level-4"] > 0.5 > early["level-6"] > 0
    assert early["level-5"] == early["level-7"] == 0


def test_higher_levels_notice_more_often_that_a_rival_would_win_the_last_round():
    position = laid_out("3 bell, 2 snowman", "6 candy", vp=(14, 13))
    overlooked = [
        fmean(isinstance(move, Score) for move in choices(level, position, 30))
        for level in ("level-3", "level-5", "level-6", "level-7")
    ]
    assert 1 == overlooked[0] > overlooked[1] > overlooked[2] > overlooked[3]


@pytest.mark.parametrize(
    ("better", "worse"),
    [("beginner", "level-1"), ("level-2", "level-1"), ("level-3", "level-2")],
)
def test_the_lowest_steps_are_in_order(better, worse):
    games = [bot_game(worse, better, seed=str(seed), target=15) for seed in range(40)]
    assert 20 < sum(game.end().places[1] == 1 for game in games) < 38


def test_only_levels_that_never_think_skip_the_worker_pool():
    by_habit = {name for name, level in ladder.BELOW_SANTA.items() if not level.attention}
    assert by_habit == set(INSTANT) & set(LADDER)
