"""Seating, party points and the timetable, as pure functions."""

from itertools import combinations
from random import Random

import pytest

from benchmarks.table_size import averages
from games.parties import scoring, seating, timetable
from games.parties.scoring import Total


def pairs(tables):
    return {pair for table in tables for pair in combinations(sorted(table), 2)}


def test_every_number_of_guests_is_seated_evenly():
    for guests in range(2, 201):
        tables = seating.seat(range(guests), [], Random(guests))
        sizes = set(map(len, tables))
        assert sorted(guest for table in tables for guest in table) == list(range(guests))
        assert sizes == {guests} if guests < 8 else sizes <= {4, 5, 6}
        assert max(sizes) - min(sizes) <= 1


def test_guests_sit_by_standing():
    tables = seating.seat(range(15), [], Random(1))
    assert list(map(set, tables)) == [set(range(first, first + 5)) for first in (0, 5, 10)]


def test_a_large_party_has_no_repeats_even_if_the_standings_hardly_change():
    first = seating.seat(Random(1).sample(range(200), 200), [], Random(1))
    second = seating.seat(range(200), first, Random(2))
    assert not pairs(first) & pairs(second)
    assert max(max(table) - min(table) for table in second) < 40


def test_a_small_party_plays_on_with_as_few_repeats_as_it_can():
    played = seating.seat(range(8), [], Random(1))
    second = seating.seat(range(8), played, Random(1))
    assert len(pairs(played) & pairs(second)) == 4  # of 12: two from each old table
    for number in range(20):
        played += seating.seat(range(8), played, Random(number))
    assert set(map(len, played)) == {4}


def test_the_final_is_the_leaders_although_they_have_met():
    tables = seating.seat(range(23), [list(range(5))], Random(1), final=True)
    assert set(tables[0]) == set(range(5))


@pytest.mark.parametrize(
    ("table", "party"),
    [
        ([9, 0], [100, 0]),
        ([9, 6, 3, 0], [100, 67, 33, 0]),
        ([3, 2, 1, 1, 0], [100, 75, 38, 38, 0]),
        ([4, 4, 4, 4, 4, 4], [50] * 6),
    ],
)
def test_party_points_are_the_share_of_the_table_beaten(table, party):
    assert scoring.party_points(table) == party


@pytest.mark.parametrize("skill", [-1, 1])
def test_the_size_of_a_table_gives_no_edge_as_table_points_would(skill):
    raw, party = zip(*(averages(skill, size, 6000, Random(1)) for size in (4, 6)), strict=True)
    assert abs(party[0] - party[1]) < 1.5
    assert skill < 0 or raw[0] / raw[1] > 1.1


def test_finalists_come_first_and_ties_go_by_lead():
    totals = {1: Total(100, 5), 2: Total(100, 9), 3: Total(50), 4: Total(300)}
    assert scoring.ranked(totals) == [4, 2, 1, 3]
    assert scoring.ranked(totals, [3, 4]) == [3, 4, 2, 1]


def test_a_latecomer_does_not_lower_a_teams_average():
    assert scoring.team_average([Total(240, rounds=4), Total(60, rounds=1), Total()]) == 60


def test_the_rounds_fit_the_time():
    assert [timetable.rounds_in(minutes, True) for minutes in timetable.MINUTES] == [
        2,
        5,
        8,
        13,
        17,
    ]
    assert timetable.rounds_in(20, False) == 6
