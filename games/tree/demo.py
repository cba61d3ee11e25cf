"""Christmas Tree's part in `xmas demo`."""

from datetime import timedelta

from games.bots import tree as tree_bots
from games.demo.play import Sample
from games.demo.population import Population
from games.lobby import seating
from games.lobby.starting import start
from games.players.models import Player
from games.rules import tree
from games.tables import store
from games.tables.models import Game
from games.tree import paces, turns
from games.tree.demo_moves import BOT, play_out
from games.tree.ladder import climb
from games.tree.ladder.levels import LEVELS

MOVES = 6


def begin_games(cast: Population) -> int:
    """Start three games: two wait for the first player's move, and one for somebody else's."""
    circle, members = next(iter(cast.circles.items()))
    you = members[0]
    tables = ((members[:2], you), (members[:4], you), (members[:3], members[1]))
    for players, waits_for in tables:
        settings = {"pace": paces.NO_LIMIT.key, "tracker": True}
        game = seating.open_table(tree.RULES.name, you, circle=circle, settings=settings, option=15)
        for player in players:
            seating.sit(game, player)
        _play_until(start(game), waits_for)
    return len(tables)


def _play_until(game: Game, waits_for: Player) -> None:
    number = game.seats.get(player=waits_for).number
    while (position := store.position_of(game)).turn != number or game.move_count < MOVES:
        move = tree_bots.choose("elf", tree.view(position, position.turn))
        game = turns.play(game, game.move_count, move).game


SAMPLE = Sample(
    play_out,
    share=3,
    sizes=(2, 3, 3, 4, 4, 5),
    length=timedelta(days=2),
    bot=BOT,
    bot_skill=0.0,
    begin_games=begin_games,
    alone=tuple((LEVELS[number].bot, {climb.SETTING: number}) for number in (1, 2, 3)),
)
