"""Players and games for tests, made by the same functions that the site uses."""

from django.contrib.auth import get_user_model
from django.test import Client

from games.lobby import seating
from games.lobby.starting import start
from games.players.models import Player
from games.players.visitors import COOKIE, new_device


def make_player(name="Wendy", account=False, **fields):
    if account:
        users = get_user_model().objects
        fields["user"] = users.create_user(f"user{users.count()}")
    return Player.objects.create(name=name, **fields)


def make_lobby(kind="tree", players=("Wendy", "Bob"), bots=(), **fields):
    """`players` are names or players, and the first is the host. `fields` are the game's."""
    players = [make_player(each) if isinstance(each, str) else each for each in players]
    game = seating.open_table(kind, players[0], **fields)
    for player in players:
        seating.sit(game, player)
    for level in bots:
        seating.add_bot(game, level)
    game.refresh_from_db()
    return game


def make_game(*args, **kwargs):
    """A started game. Its seats are drawn, so look them up with `game.seats.all()`."""
    return start(make_lobby(*args, **kwargs))


def token_for(player):
    """The value of the cookie that makes a browser this player's."""
    return new_device(player).token


def client_for(player):
    client = Client()
    client.cookies[COOKIE] = token_for(player)
    return client
