"""Turning Santa's estimate, which supposes perfect players, into a chance for the real ones.

This is a logistic model, whose weights `games.bots.arena.fitting` fits to games between bots.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log, sqrt
from pathlib import Path

from games.rules.tree import View

WEIGHTS = Path(__file__).with_name("calibration.json")
PERSON = "level-4"  # how well a person is taken to play, if nothing more is known
SAME_PLAY = {"santa": "level-8"}
LEAST = 0.01  # no open game is certain
SUREST_ESTIMATE = 0.995


def calibrated(estimate: float, view: View, bots: Sequence[str]) -> float:
    """The viewer's chance of winning, if each seat plays like its bot in `bots`.

    It rises with `estimate`, and is 0 or 1 only once the game is decided for the viewer.
    """
    if view.over or view.seat in view.resigned:
        return estimate
    return min(max(predict(inputs(estimate, view, bots), _weights()), LEAST), 1 - LEAST)


def inputs(estimate: float, view: View, bots: Sequence[str]) -> dict[str, float]:
    assert view.seat is not None
    bots = [SAME_PLAY.get(bot, bot) for bot in bots]
    rivals = [seat for seat in range(len(bots)) if seat != view.seat and seat not in view.resigned]
    bounded = min(max(estimate, 1 - SUREST_ESTIMATE), SUREST_ESTIMATE)
    edge = log(bounded / (1 - bounded) * len(rivals))  # 0 if all have the same chance
    room = _room_for_skill(view)
    found: dict[str, float] = defaultdict(float)
    found |= {
        "edge at the start": edge * room,
        "edge at the end": edge * (1 - room),
        "lead": (view.vp[view.seat] - max(view.vp[rival] for rival in rivals)) / view.target,
        "rivals": log(len(rivals)),
        "constant": 1,
    }
    skill = room / sqrt(len(rivals))  # a larger table gives each player fewer turns
    found[bots[view.seat]] += skill
    for rival in rivals:
        found[bots[rival]] -= skill / len(rivals)
    return found


def predict(found: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights.get(name, 0) * value for name, value in found.items())))


def _room_for_skill(view: View) -> float:
    """How much skill still counts: the root of the share of the target that is still to score."""
    return 0 if view.owed is not None else sqrt(max(0, 1 - max(view.vp) / view.target))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
