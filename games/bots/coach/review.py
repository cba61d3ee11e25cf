"""Judging one turn, using only what the player could see."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.coach.reasons import reason
from games.bots.tree import santa
from games.bots.tree.candidates import likely
from games.bots.tree.packed import Play, as_move, as_play
from games.bots.tree.sampler import worlds
from games.bots.tree.simulation import Simulation
from games.rules.fields import Json
from games.rules.records import Record
from games.rules.tree import Move, Score, Take, View, parse_move, view

CHANCE_WORLDS = 48
COST_WORLDS = 96
REASON_WORLDS = 32
MERIT_WORLDS = 16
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
    chance, noise = float(view.places is not None and view.places[seat] == 1), 0.0
    verdict: Json = {"mistake": None}
    if not view.over and seat not in view.resigned:
        tables = islice(_worlds(view, seed, "chance"), CHANCE_WORLDS)
        chance, error = _mean([santa.look_ahead(table, seat) for table in tables])
        noise = 1.96 * error
        if isinstance(move, Take | Score):
            verdict |= _verdict(view, seat, as_play(move), seed)
    return {
        "number": len(view.log),
        "turn": view.turn,
        "chance": round(chance, 3),
        "noise": round(noise, 3),
        "move": move and move.as_record(),
        **verdict,
    }


def costliest(turns: Iterable[Json], most: int = MENTIONS) -> list[Json]:
    mistakes = [turn for turn in turns if turn["mistake"]]
    return sorted(mistakes, key=lambda turn: -turn["mistake"]["cost"])[:most]


def judge_retry(view: View, move: Take | Score, mistake: Json, seed: int = 0) -> Json:
    """Compare another move with the better one of `mistake`, in the worlds that found it."""
    played, better = as_play(move), as_play(parse_move(mistake["better"]))
    cost = error = 0.0
    if played != better:
        _, _, cost, error = _compare(_measuring_worlds(view, seed), played, better)
    # However noisy the comparison, a good move must make up at least half of the mistake's cost.
    if cost < min(max(SMALLEST_COST, 2 * error), mistake["cost"] / 2):
        verdict = "same" if played == better else "good"
    else:
        verdict = "closer" if cost < mistake["cost"] - SMALLEST_COST else "costly"
    return {"move": move.as_record(), "verdict": verdict, "cost": round(cost, 3)}


def _verdict(view: View, seat: int, played: Play, seed: int) -> Json:
    """The play's "mistake" if it clearly is one, or its "merit" if it is as good as Santa's."""
    better = santa.search(_worlds(view, seed, "choose"), 2 * santa.STEPS)
    if better == played:
        return {"merit": _merit(view, played, seed)}
    tables = _measuring_worlds(view, seed)
    chance_played, chance_better, cost, error = _compare(tables, played, better)
    if cost < SMALLEST_COST:
        return {"merit": _merit(view, played, seed)}
    if cost < STANDARD_ERRORS * error:
        return {}
    mistake = {
        "better": as_move(seat, better).as_record(),
        "cost": round(cost, 3),
        "noise": round(1.96 * error, 3),
        "chance_played": round(chance_played, 3),
        "chance_better": round(chance_better, 3),
        "reason": reason(tables[:REASON_WORLDS], played, better),
    }
    return {"mistake": mistake}


def _merit(view: View, played: Play, seed: int) -> Json | None:
    """The chance after `played`, and the mean chance after the other plays that come to mind."""
    tables = list(islice(_worlds(view, seed, "merit"), MERIT_WORLDS))
    others = [play for play in likely(tables[0]) if play != played]
    if not others:
        return None
    own = fmean(santa.try_out(table, played) for table in tables)
    usual = fmean(santa.try_out(table, play) for table in tables for play in others)
    return {"chance_played": round(own, 3), "chance_others": round(usual, 3)}


def _measuring_worlds(view: View, seed: int) -> list[Simulation]:
    """Fresh worlds, because those that chose the better play are biased towards it."""
    return list(islice(_worlds(view, seed, "measure"), COST_WORLDS))


def _compare(
    tables: list[Simulation], played: Play, better: Play
) -> tuple[float, float, float, float]:
    """The chance after each play, how much higher the second is, and the standard error of that."""
    after_played = [santa.try_out(table, played) for table in tables]
    after_better = [santa.try_out(table, better) for table in tables]
    cost, error = _mean([a - b for a, b in zip(after_better, after_played, strict=True)])
    return fmean(after_played), fmean(after_better), cost, error


def _worlds(view: View, seed: int, purpose: str) -> Iterator[Simulation]:
    return worlds(view, Random(f"{purpose}:{seed}:{len(view.log)}"))


def _mean(samples: list[float]) -> tuple[float, float]:
    """The mean, and its standard error."""
    return fmean(samples), stdev(samples) / sqrt(len(samples))
