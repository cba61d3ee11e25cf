"""Leagues for tests, made by the same functions that the site uses."""

from datetime import timedelta

from django.utils import timezone

from games.leagues import entries, organising, rounds, store, tasks
from games.standings import circles
from games.tables.models import Game
from harness.factories import make_player
from harness.tree_games import play


def make_league(players=4, days=23, start=True):
    """`players` are players or a number. The first owns the circle, and all are signed up."""
    if isinstance(players, int):
        players = [make_player(f"Player {number}") for number in range(players)]
    circle = circles.create(players[0], "The Frost family")
    circle.members.set(players)
    today = timezone.localdate()
    league = organising.open_league(
        circle, today + timedelta(days=1), today + timedelta(days=days), "UTC"
    )
    for player in players:
        entries.sign_up(league, player)
    if start:
        rounds.start_now(league)
    league.refresh_from_db()
    return league


def players_of(league):
    return [entry.player for entry in league.entries.all()]


def play_out(game):
    """Play to a low target, which takes a third of the moves."""
    if not game.move_count:
        Game.objects.filter(pk=game.pk).update(option=3)
    while not game.has_ended:
        play(game)


def play_round(league):
    for game in store.games_in_play(league):
        play_out(game)
    tasks.advance.run(league.pk)
    league.refresh_from_db()
