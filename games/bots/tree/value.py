"""Santa's value model: a logistic model of the chance of winning, learnt in self-play."""

import json
from functools import cache
from math import exp
from pathlib import Path

from games.bots.tree.candidates import likely
from games.bots.tree.features import Features, Key, features
from games.bots.tree.packed import Play, size
from games.bots.tree.sets import richest
from games.bots.tree.simulation import Simulation, score, take

FOLDER = Path(__file__).with_name("weights")
UNIT = 1000  # weights are stored as whole thousandths


class Weights(dict[Key, float]):
    def __missing__(self, key: Key) -> float:
        return 0.0

    def chance(self, noticed: Features) -> float:
        marks, amounts = noticed
        odds = sum(map(self.__getitem__, marks))
        for key, amount in amounts:
            odds += self[key] * amount
        return 1 / (1 + exp(-odds))


@cache
def weights_for(players: int) -> Weights:
    stored = json.loads((FOLDER / f"{players}.json").read_text(encoding="utf-8"))
    return Weights(
        ((name, *map(int, numbers.split())), weight / UNIT)
        for name, group in stored.items()
        for numbers, weight in group.items()
    )


def win_chance(table: Simulation, play: Play, weights: Weights) -> float:
    """The mover's chance of winning after `play`. It never looks at the draw pile."""
    seen = features_after(table, play)
    return seen if isinstance(seen, float) else weights.chance(seen)


def features_after(table: Simulation, play: Play) -> Features | float:
    """The features after `play` or, in the last round, the predicted result: 1.0 or 0.0."""
    pay, sets = play
    seat, hands, rows = table.turn, table.hands[:], table.rows
    scored = spent = lost = 0
    if pay is not None:
        rows = rows[:]
        hands[seat] += take(rows, pay)
    elif sets:
        scored, spent, lost = score(hands, seat, sets)
    total = table.vp[seat] + scored
    if table.owed is None and total < table.target:
        return features(table, hands, rows, scored, size(spent), size(lost))

    for order, rival in enumerate(table.rivals[seat], 1):
        moves = table.owed is None or order < table.owed
        gained = score(hands, rival, richest(hands[rival]))[0] if moves else 0
        if (table.vp[rival] + gained, rival) > (total, seat):
            return 0.0
    return 1.0


def greedy_play(table: Simulation, weights: Weights) -> tuple[float, Play]:
    """The likely play that looks best, and the mover's chance of winning after it."""
    hand = table.hands[table.turn]
    if table.last_turn and (sets := richest(hand)):
        plays: list[Play] = [(None, sets)]
    else:
        plays = likely(table)
    chances = [win_chance(table, play, weights) for play in plays]
    best = max(chances)
    return best, plays[chances.index(best)]
