"""Ties, in ratings and in a yearbook's awards."""

from math import exp, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.standings.awards import Award, SeasonFigures, awards_of
from games.standings.ratings import Skill, rate
from games.standings.totals import LAST

BETA, TAU = 25 / 6, 25 / 300


def mu_by_the_paper(skills, ranks):
    """Algorithm 4 of Weng and Lin (2011), which openskill's Plackett-Luce model follows."""
    variances = [skill.sigma**2 + TAU**2 for skill in skills]
    c = sqrt(sum(variance + BETA**2 for variance in variances))
    powers = [exp(skill.mu / c) for skill in skills]
    for i, skill in enumerate(skills):
        omega = 0
        for q, rank in enumerate(ranks):
            if rank <= ranks[i]:
                rest = sum(p for p, other in zip(powers, ranks, strict=True) if other >= rank)
                omega += ((q == i) - powers[i] / rest) / ranks.count(rank)
        yield skill.mu + variances[i] / c * omega


players = st.tuples(
    st.builds(Skill, st.floats(5, 45), st.floats(1, 9), st.just(0)),
    st.sampled_from([1, 2, 3, 7, LAST]),
)


@given(st.lists(players, min_size=2, max_size=12))
def test_ties_and_gaps_in_any_seating_are_rated_as_the_model_says(table):
    """If a new openskill rated ties differently, `xmas rerate` would change past ratings."""
    skills, ranks = zip(*table, strict=True)
    rated = [skill.mu for skill in rate(skills, ranks)]
    assert rated == pytest.approx(list(mu_by_the_paper(skills, ranks)))


def test_everyone_who_shares_a_seasons_record_gets_its_award():
    wins = {1: 3, 2: 1, 3: 3}
    awards = awards_of({pk: SeasonFigures(all_games=7, wins=n) for pk, n in wins.items()})
    assert awards == {1: Award("most_wins", 3), 2: Award("wins", 1), 3: Award("most_wins", 3)}
