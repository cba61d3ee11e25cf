import json
import os
import subprocess
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from games.bots.door import deals, players
from games.bots.door.search import result_of, solve
from games.bots.tree.packed import ONE, pack
from games.rules.errors import IllegalMoveError
from games.rules.tree import Resign, Score, Set, Take, door, parse_move, start
from games.rules.tree.cards import in_order, rows_in_reach
from harness.server import ROOT, XMAS


def every_take(position):
    hand = position.hands[0]
    for row in rows_in_reach(hand, position.rows):
        for pay in sorted(set(permutations(hand, row - 1))):
            yield Take(0, row, pay)


def brute_force(position, takes):
    if not takes:
        return result_of(position.hands[0])
    return max(brute_force(door.apply(position, take), takes - 1) for take in every_take(position))


def agrees_with_brute_force(position, takes):
    best, moves = solve(position, takes)
    assert best == brute_force(position, takes)
    assert len(moves) == takes
    for move in moves:
        position = door.apply(position, move)
    assert result_of(position.hands[0]) == best


@pytest.mark.parametrize("seed", range(12))
def test_two_takes_of_a_real_deal_agree_with_brute_force(seed):
    agrees_with_brute_force(door.start(str(seed)), 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "takes", "held"),
    [*((seed, 3, 2) for seed in range(4)), *((seed, 4, 0) for seed in range(4))],
)
def test_longer_doors_with_few_kinds_agree_with_brute_force(seed, takes, held):
    """Few kinds keep brute force short, and paid cards still come back in later takes."""
    dice, position = Random(seed), door.start("any")
    cards = [*("bell", "candy", "gift", "tree") * 12, *["santa"] * 5]
    dice.shuffle(cards)
    pile = iter(cards)
    rows = tuple(in_order(next(pile) for _ in row) for row in position.rows)
    hand = in_order(next(pile) for _ in range(held))
    agrees_with_brute_force(replace(position, rows=rows, hands=(hand,), draw=tuple(pile)), takes)


def test_a_door_is_dealt_as_tree_is_and_ends_after_four_takes():
    position = door.start("seed")
    assert (position.rows, position.hands[0]) == (
        start("seed", 2, 15).rows,
        start("seed", 2, 15).hands[0],
    )
    for move in (Score(0, (Set("bell", 3),)), Resign(0), Take(0, 5, ("bell",) * 4), Take(1, 1)):
        with pytest.raises(IllegalMoveError):
            door.apply(position, move)
    assert not door.after("seed", [Take(0, 1)] * 3).over
    with pytest.raises(IllegalMoveError, match="over"):
        door.after("seed", [Take(0, 1)] * 5)


def test_stars():
    assert [door.stars_for(vp, 7) for vp in range(8)] == [0, 1, 1, 1, 1, 2, 2, 3]


def test_the_simulated_players_table_follows_the_rules():
    for seed in range(20):
        dice, position = Random(seed), door.start(str(seed))
        table, pile = players.laid_out(position)
        while not position.over:
            take = dice.choice(list(every_take(position)))
            position = door.apply(position, take)
            table = table.take(tuple(ONE[card] for card in take.pay), pile)
            assert table[:2] == (pack(position.hands[0]), tuple(map(pack, position.rows)))


def test_a_chosen_deal_beats_the_rule_of_thumb_and_yields_to_thought():
    seed, (best, moves) = deals.choose_deal("secret", "gentle")
    position, dice = door.start(seed), Random(0)
    assert result_of(door.after(seed, moves).hands[0]) == best
    assert players.rule_of_thumb(position) < best
    assert sum(best in players.thoughtful(position, dice) for _ in range(20)) >= 10
    assert all(max(players.child(position, dice)) >= 1 for _ in range(20))


def test_the_command_needs_no_database(tmp_path):
    environment = {**os.environ, "XMAS_DATA_DIR": str(tmp_path / "data")}
    printed = subprocess.check_output([*XMAS, "door", "雪", "--json"], cwd=ROOT, env=environment)
    line = json.loads(printed)
    end = door.after("雪", map(parse_move, line["moves"]))
    assert end.over
    assert result_of(end.hands[0]) == line["best"] == solve(door.start("雪")).best
    assert not (tmp_path / "data").exists()
