"""Playing one game of a match by the real rules. The match and game number determine it fully."""

import time
from dataclasses import dataclass
from random import Random

from games.bots import coach
from games.bots.tree import choose
from games.rules.fields import Json
from games.rules.tree import RULES, Position, apply, start, view

FORECAST_EVERY = 3  # turns; neighbouring forecasts are so alike that more would add only time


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


def forecasts(match: Match, game: Json) -> list[tuple[float, bool]]:
    """At some turns of `game`, the coach's win chance for a random seat, and whether it won."""
    random = Random(f"forecasts:{match.seed}:{game['number']}")
    positions = list(RULES.positions(match.deal(game["number"]), game["moves"]))[:-1]
    made = []
    for position in positions[random.randrange(FORECAST_EVERY) :: FORECAST_EVERY]:
        seat = random.randrange(len(match.bots))
        made.append((coach.judge(view(position, seat))["chance"], seat == game["winner"]))
    return made
