"""Filling a site around one player with a long history. It runs in the site's own shell."""

from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.demo import finished_games
from games.demo.population import make_population
from games.notices.models import Event, Notice
from games.players.models import Circle, Player
from games.standings.rebuilding import rebuild


class WithRegular(Random):
    """Dice that seat one player at every table."""

    regular: Player

    def sample(self, population: Any, k: int, **options: Any) -> list[Any]:
        chosen = super().sample(population, k, **options)
        return chosen if self.regular in chosen else [self.regular, *chosen[1:]]


@transaction.atomic
def fill(games: int, members: int, notices: int) -> None:
    """The first player is in every game, owns a circle of everyone, and has every notice."""
    dice, now = WithRegular(0), timezone.now()
    population = make_population(members, "password", finished_games.first_day(now), dice)
    dice.regular, circle = population.players[0], next(iter(population.circles))
    Circle.objects.exclude(pk=circle.pk).delete()
    circle.members.set(population.players)
    population.circles = {circle: population.players}
    finished_games.fill(population, games, now, dice, lambda done: None)
    rebuild()
    events = (Event.TURN, Event.TURN, Event.TURN, Event.OVER)
    Notice.objects.bulk_create(
        Notice(
            player=dice.regular,
            event=events[n % 4],
            key=f"turn:{n // 4}",
            title="Your turn",
            path="/",
        )
        for n in range(notices)
    )
