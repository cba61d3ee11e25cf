"""A game's position, without playing all its moves again for every page.

The moves are read from the database for each request. Only what follows from them is remembered:
the same deal and the same moves give the same position. So nothing here can be made wrong by a
rollback, a restore or another process.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from games.rules.records import GAMES
from games.rules.tree import Position, start
from games.tables.models import Game, Kind, Move
from games.ui.prepared import Slot, prepared


@dataclass(frozen=True, eq=False)  # known by identity, so that it is cheap as a key
class Played:
    position: Position
    stand_ins: frozenset[int]  # the places in the log, from 0, of the moves that a stand-in played


def played(game: Game, seats: int) -> Played:
    """The game up to `game.move_count`, secrets included."""
    assert game.option is not None, "the game has not started"
    # A `Game` object lives for one request or job, in which several callers may ask.
    count, so_far = vars(game).get("played", (-1, None))
    if so_far is None or count != game.move_count:
        so_far = _dealt(game.seed, seats, game.option)
        for (move,) in _moves().rows(game=game.pk, count=game.move_count):
            so_far = _after(so_far, move)
        vars(game)["played"] = game.move_count, so_far
    found: Played = so_far
    return found


@prepared
def _moves() -> QuerySet[Any]:
    moves = Move.objects.filter(game=Slot("game"), number__lte=Slot("count"))
    return moves.values_list(Cast("data", TextField()))


@lru_cache(maxsize=256)
def _dealt(seed: str, seats: int, target: int) -> Played:
    return Played(start(seed, seats, target), frozenset())


@lru_cache(maxsize=4096)
def _after(before: Played, move: str) -> Played:
    data = json.loads(move)
    stand_in = {len(before.position.log)} if "stand_in" in data else set()
    return Played(GAMES[Kind.TREE].play(before.position, [data]), before.stand_ins | stand_in)
