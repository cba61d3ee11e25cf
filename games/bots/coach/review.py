"""Judging one turn, using only what the player could see."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.coach.reasons import reason
from games.bots.tree import santa
from games.bots.tree.packed import Play, as_move, as_play
from games.bots.tree.sampler import worlds
from games.bots.tree.simulation import Simulation
from games.rules.fields import Json
from games.rules.records import Record
from games.rules.tree import Move, Score, Take, View, view

CHANCE_WORLDS = 48
COST_WORLDS = 96
REASON_WORLDS = 32
STANDARD_ERRORS = 3  # two would let one of a review's dozen comparisons pass by luck
SMALLEST_COST = 0.04  # smaller costs are within Santa's own error, however many worlds
MENTIONS = 3


def questions(record: Record, seat: int) -> list[tuple[View, Move | None]]:
    """The arguments of `judge` for each position of a Tree game, the last included."""
    positions = list(record.rules.positions(record.start(), record.moves))
    moves = [event.move if event.move.seat == seat else None for event in positions[-1].log]
    return [(view(at, seat), move) for at, move in zip(positions, [*moves, None], strict=True)]


def judge(view: View, move: Move | None = None, seed: int = 0) -> Json:
    """The viewer's win chance, and the cost of their `move`. The package docstring has more."""
    seat = view.seat
    if seat is None or (move is not None and move.seat != seat):
        raise ValueError("the coach needs the view of the seat that it judges")
    chance, noise, mistake = float(view.places is not None and view.places[seat] == 1), 0.0, None
    if not view.over and seat not in view.resigned:
        tables = islice(_worlds(view, seed, "chance"), CHANCE_WORLDS)
        chance, error = _mean([santa.look_ahead(table, seat) for table in tables])
        noise = 1.96 * error
        if isinstance(move, Take | Score):
            mistake = _mistake(view, seat, as_play(move), seed)
    return {
        "number": len(view.log),
        "turn": view.turn,
        "chance": round(chance, 3),
        "noise": round(noise, 3),
        "move": move and move.as_record(),
        "mistake": mistake,
    }


def costliest(turns: Iterable[Json], most: int = MENTIONS) -> list[Json]:
    mistakes = [turn for turn in turns if turn["mistake"]]
    return sorted(mistakes, key=lambda turn: -turn["mistake"]["cost"])[:most]


def _mistake(view: View, seat: int, played: Play, seed: int) -> Json | None:
    better = santa.search(_worlds(view, seed, "choose"), 2 * santa.STEPS)
    if better == played:
        return None
    # Measure on fresh worlds, because those that chose the better play are biased towards it.
    tables = list(islice(_worlds(view, seed, "measure"), COST_WORLDS))
    after_played = [santa.try_out(table, played) for table in tables]
    after_better = [santa.try_out(table, better) for table in tables]
    cost, error = _mean([a - b for a, b in zip(after_better, after_played, strict=True)])
    if cost < max(SMALLEST_COST, STANDARD_ERRORS * error):
        return None
    return {
        "better": as_move(seat, better).as_record(),
        "cost": round(cost, 3),
        "noise": round(1.96 * error, 3),
        "chance_played": round(fmean(after_played), 3),
        "chance_better": round(fmean(after_better), 3),
        "reason": reason(tables[:REASON_WORLDS], played, better),
    }


def _worlds(view: View, seed: int, purpose: str) -> Iterator[Simulation]:
    return worlds(view, Random(f"{purpose}:{seed}:{len(view.log)}"))


def _mean(samples: list[float]) -> tuple[float, float]:
    """The mean, and its standard error."""
    return fmean(samples), stdev(samples) / sqrt(len(samples))
