"""Like `shims.py`, for the names of modules that never imported Django."""

import json
from importlib import import_module
from typing import NamedTuple

from games.bots.tree.packed import NAME, pack
from games.bots.tree.reindeer import least_useful
from games.demo.play import Plan, SeatColumns, play_game
from games.rules.contract import FIRST_VERSION
from games.rules.fields import Json
from games.rules.registry import BY_GAME
from games.rules.tree import Cards

GAMES = {name: BY_GAME[name][FIRST_VERSION] for name in ("tree", "rush")}


class Played(NamedTuple):
    moves: list[str]
    sittings: list[SeatColumns]
    scores: list[Json]


def spare_cards(hand: Cards) -> Cards:
    return tuple(NAME[card] for card in least_useful(pack(hand)))


def play(plan: Plan) -> Played:
    moves, seats = play_game(import_module(f"games.{plan.kind}.demo_moves").play_out, plan)
    return Played(moves, seats, [each for each in map(json.loads, moves) if each["do"] == "score"])
