"""Sample leagues for `xmas demo`."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from games.bots import tree as tree_bots
from games.demo.population import Population
from games.leagues import entries, organising, rounds, store, timetable
from games.leagues.models import FEWEST_PLAYERS, League
from games.players.models import Circle, Player
from games.rules.tree import view
from games.tables.models import Game
from games.tables.store import position_of
from games.tree import turns

MOVES = range(2, 10)
ROOM_FOR_A_WHOLE_LEAGUE = 20  # finished games, of which it takes three


def fill(population: Population, dice: Random, games: int, **kwargs: object) -> None:
    """The first circle has had a league and is in its next. The second's is open for sign-up."""
    for index, (circle, members) in enumerate(list(population.circles.items())[:2]):
        plays = index == 0 and len(members) >= FEWEST_PLAYERS
        if plays and games >= ROOM_FOR_A_WHOLE_LEAGUE:
            _play_to_the_end(_open(circle, members[:4], timetable.SHORTEST_LEAGUE))
        league = _open(circle, members[index:], timedelta(weeks=3))
        if plays:
            rounds.start_now(league)
        for game in store.games_in_play(league):
            for _move in range(dice.choice(MOVES)):
                _play_a_move(game)


def _open(circle: Circle, players: Sequence[Player], length: timedelta) -> League:
    first_day = timezone.localdate() + timedelta(days=3)
    league = organising.open_league(circle, first_day, first_day + length, circle.time_zone)
    for player in players:
        entries.sign_up(league, player)
    return league


def _play_to_the_end(league: League) -> None:
    rounds.start_now(league)
    while games := list(store.games_in_play(league)):
        for game in games:
            while not game.has_ended:
                _play_a_move(game)
        rounds.advance(league.pk)


def _play_a_move(game: Game) -> None:
    position = position_of(game)
    turns.play(game, game.move_count, tree_bots.choose("elf", view(position, position.turn)))
    game.refresh_from_db()
