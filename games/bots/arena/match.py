"""Playing one game of a match by the real rules. The match and game number determine it fully."""

import time
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.bots import coach
from games.bots.tree import choose
from games.rules.fields import Json
from games.rules.tree import RULES, Position, View, apply, start, view

FORECAST_EVERY = 15  # turns; neighbouring forecasts are so alike that more would add only time


@dataclass(frozen=True)
class Match:
    bots: tuple[str, ...]
    seed: str
    target: int

    def seated(self, number: int) -> tuple[str, ...]:
        """The bots in seat order for game `number`. They rotate by one seat each game."""
        turn = number % len(self.bots)
        return self.bots[-turn:] + self.bots[:-turn]

    def deal(self, number: int) -> Position:
        return start(f"{self.seed}:{number}", len(self.bots), self.target)


def play(match: Match, number: int) -> Json:
    bots, position = match.seated(number), match.deal(number)
    seconds = []
    while (seat := position.turn) is not None:
        seen, began = view(position, seat), time.process_time()
        move = choose(bots[seat], seen, seed=number)
        seconds.append(round(time.process_time() - began, 6))
        position = apply(position, move)
    assert position.places
    return {
        "number": number,
        "winner": position.places.index(1),
        "moves": [event.move.as_record() for event in position.log],
        "seconds": seconds,
    }


class Estimate(NamedTuple):
    chance: float  # before calibration
    view: View
    bots: tuple[str, ...]
    won: bool


def estimate(match: Match, game: Json) -> list[tuple[int, int, float]]:
    """For some turns of `game`: its number, a random seat, and the coach's estimate for it."""
    random = Random(f"forecasts:{match.seed}:{game['number']}")
    positions = list(RULES.positions(match.deal(game["number"]), game["moves"]))[:-1]
    made = []
    for position in positions[random.randrange(FORECAST_EVERY) :: FORECAST_EVERY]:
        seat = random.randrange(len(match.bots))
        made.append((len(position.log), seat, coach.judge(view(position, seat))["chance"]))
    return made


def stored_estimates(match: Match, game: Json) -> list[Estimate]:
    """The game's "estimates". They are stored uncalibrated, so that a new fit needs no new run."""
    positions = list(RULES.positions(match.deal(game["number"]), game["moves"]))
    bots = match.seated(game["number"])
    return [
        Estimate(chance, view(positions[number], seat), bots, seat == game["winner"])
        for number, seat, chance in game.get("estimates", ())
    ]


def forecasts(match: Match, game: Json) -> list[tuple[float, bool]]:
    """At some turns of `game`, the coach's win chance for a random seat, and whether it won."""
    if "estimates" not in game:
        game = {**game, "estimates": estimate(match, game)}
    made = stored_estimates(match, game)
    return [(coach.calibrated(each.chance, each.view, each.bots), each.won) for each in made]
