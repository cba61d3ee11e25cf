"""Sample leagues for `xmas demo`."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games.bots import tree as tree_bots
from games.demo.population import Population
from games.leagues import entries, organising, rounds, store
from games.leagues.models import FEWEST_PLAYERS
from games.rules.tree import view
from games.tables.store import position_of
from games.tree import turns

MOVES = range(2, 10)


def fill(population: Population, dice: Random, **kwargs: object) -> None:
    """The first circle's league is in its first round, and the second's is open for sign-up."""
    today = timezone.localdate()
    days = today + timedelta(days=3), today + timedelta(days=24)
    for index, (circle, members) in enumerate(list(population.circles.items())[:2]):
        league = organising.open_league(circle, *days, circle.time_zone)
        for player in members[index:]:
            entries.sign_up(league, player)
        if index == 0 and len(members) >= FEWEST_PLAYERS:
            rounds.start_now(league)
        for game in store.games_in_play(league):
            for seen in range(dice.choice(MOVES)):
                position = position_of(game)
                turns.play(game, seen, tree_bots.choose("elf", view(position, position.turn)))
                game.refresh_from_db()
