"""Skill ratings from finishing places, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 5  # a rating is provisional until it rests on this many
START = 1000
POINTS_PER_MU = 40

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        # openskill's ordinal() is not used, because with it a newcomer can gain by coming last.
        return round(START + POINTS_PER_MU * (self.mu - _model.mu))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a game. The lowest rank won, and equal ranks tied."""
    teams = [[_model.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _model.rate(teams, ranks=list(ranks))
    return [
        Skill(after.mu, after.sigma, before.games + 1)
        for before, (after,) in zip(skills, rated, strict=True)
    ]
