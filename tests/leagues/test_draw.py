from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest

from games.leagues.draw import draw_round, table_sizes
from games.leagues.table import points_for


def pairs_in(tables):
    return {pair for table in tables for pair in combinations(sorted(table), 2)}


def assert_fair(tables, players):
    """Everyone has two games, at different tables, in seats that are as early as they are late."""
    assert Counter(player for table in tables for player in table) == dict.fromkeys(players, 2)
    assert all(len(set(table)) == len(table) for table in tables)
    for player in players:
        own = [table for table in tables if player in table]
        assert sum(Fraction(table.index(player), len(table) - 1) for table in own) == 1


@pytest.mark.parametrize("size", range(3, 41))
def test_every_size_of_league_is_drawn_fairly(size):
    players, dice, drawn = list(range(100, 100 + size)), Random(size), []
    for _round in range(3 if size % 5 else 5):
        tables = draw_round(players, drawn, dice)
        assert_fair(tables, players)
        assert all(3 <= len(table) <= 5 for table in tables)
        drawn += tables
        firsts = [sum(table[0] == player for table in drawn) for player in players]
        assert max(firsts) - min(firsts) <= 1
        # No draw can beat this bound, and for many sizes none can reach it.
        bound = min(comb(size, 2), sum(comb(len(table), 2) for table in drawn))
        assert len(pairs_in(drawn)) >= 0.85 * bound


@pytest.mark.parametrize("size", [3, 4, 5, 6, 8, 10])
def test_in_a_family_everyone_has_met_after_two_rounds(size):
    first = draw_round(range(size), [], Random(0))
    assert len(pairs_in(first + draw_round(range(size), first, Random(0)))) == comb(size, 2)


@pytest.mark.parametrize("size", [24, 31, 40])
def test_in_a_large_league_nobody_meets_twice_in_two_rounds(size):
    first = draw_round(range(size), [], Random(0))
    both = first + draw_round(range(size), first, Random(0))
    assert len(pairs_in(both)) == sum(comb(len(table), 2) for table in both)


@pytest.mark.parametrize("left", range(2, 9))
def test_those_who_remain_are_drawn_as_fairly(left):
    first = draw_round(range(9), [], Random(left))
    assert_fair(draw_round(range(left), first, Random(left)), range(left))


def test_every_size_of_table_is_worth_the_same():
    for seats in {size for players in range(2, 41) for size in table_sizes(players)}:
        points = [points_for(place, seats) for place in range(1, seats + 1)]
        assert (points[0], points[-1], sum(points)) == (12, 0, 6 * seats)
