"""Learn Santa's weights in self-play, by TD(lambda) with AdaGrad steps.

python -m games.bots.tree.learn PLAYERS GAMES [--start PLAYERS] [--rate R] [--seed S]
"""

import json
from argparse import ArgumentParser
from collections import defaultdict
from math import sqrt
from random import Random

from games.bots.tree.candidates import likely
from games.bots.tree.features import Features, Key
from games.bots.tree.packed import ONE, Play, pack
from games.bots.tree.reindeer import rule_of_thumb
from games.bots.tree.simulation import Simulation, shuffler
from games.bots.tree.value import FOLDER, UNIT, Weights, features_after, greedy_play, weights_for
from games.rules.tree import DEFAULT_TARGETS, RULES, start, view

LAMBDA = 0.5
WANDER = 0.04  # the exploration rate: how often a seat makes a random likely play
SMALLEST = 0.004  # lesser weights are not stored

# One turn of one seat: the win chance of its best play, the features after the play that it made,
# and whether it chose that play as its best rather than at random.
Turn = tuple[float, Features | float, bool]


def learn(weights: Weights, players: int, games: int, rate: float, random: Random) -> None:
    squares: dict[Key, float] = defaultdict(lambda: 0.3)
    for game in range(games):
        step = rate * min(1, 2.05 - 2 * game / games)
        table = _opening(players, random)
        for seat, turns in enumerate(_play_out(table, weights, random)):
            aim = float(table.winner == seat)
            for best, seen, followed in reversed(turns):
                if not isinstance(seen, float):
                    error = aim - weights.chance(seen)
                    for key, amount in [*((mark, 1.0) for mark in seen[0]), *seen[1]]:
                        slope = error * amount
                        squares[key] += slope * slope
                        weights[key] += step * slope / sqrt(squares[key])
                aim = LAMBDA * aim + (1 - LAMBDA) * best if followed else best


def _opening(players: int, random: Random) -> Simulation:
    """A fresh deal. Some have other targets, or begin with poor play, as real games do."""
    usual = random.random() < 0.7
    target = DEFAULT_TARGETS[players] if usual else random.choice(RULES.option_range)
    position = start(str(random.random()), players, target)
    hands = [pack(hand) for hand in position.hands]
    draw = [ONE[card] for card in position.draw]
    table = Simulation.of(view(position, None), hands, draw, shuffler(random.random()))
    careless = [random.random() ** 2 for _ in hands]
    for _ in range(random.randrange(11 * players) if random.random() < 0.3 else 0):
        seat, before = table.turn, table.copy()
        if random.random() < careless[seat]:
            table.play(_any_play(table, random))
        else:
            table.play(rule_of_thumb(hands[seat], table.rows, target - table.vp[seat], False))
        if table.last_turn:
            return before
    return table


def _any_play(table: Simulation, random: Random) -> Play:
    return random.choice(likely(table))


def _play_out(table: Simulation, weights: Weights, random: Random) -> list[list[Turn]]:
    turns: list[list[Turn]] = [[] for _ in table.hands]
    while not table.over:
        best, play = greedy_play(table, weights)
        wanders = random.random() < WANDER and not table.last_turn
        if wanders:
            play = _any_play(table, random)
        turns[table.turn].append((best, features_after(table, play), not wanders))
        table.play(play)
    return turns


def save(weights: Weights, players: int) -> None:
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for (name, *numbers), weight in sorted(weights.items()):
        if abs(weight) >= SMALLEST:
            groups[name][" ".join(f"{number:d}" for number in numbers)] = round(weight * UNIT)
    lines = [f'"{name}":{json.dumps(groups[name], separators=(",", ":"))}' for name in groups]
    (FOLDER / f"{players}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = ArgumentParser(description="Learn Santa's weights in self-play.")
    parser.add_argument("players", type=int, choices=RULES.seats)
    parser.add_argument("games", type=int)
    parser.add_argument("--start", type=int, choices=RULES.seats, help="begin from these weights")
    parser.add_argument("--rate", type=float, default=0.05)
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    weights = Weights(weights_for(options.start) if options.start else {})
    learn(weights, options.players, options.games, options.rate, Random(options.seed))
    save(weights, options.players)


if __name__ == "__main__":
    main()
