"""Bots playing whole games in people's names. No Django here, so other processes can do it."""

import json
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from games.bots import tree as tree_bots
from games.bots.rush import SPEEDS, Bot
from games.rules import rush, tree
from games.rules.fields import Json

CHEATS = 0.01  # the share of Rush games in which someone is put out, to fill the naughty list


class Plan(NamedTuple):
    kind: str
    seed: str
    option: int
    skills: tuple[float, ...]  # for each seat, from 0 to 1
    people: tuple[int, ...]  # the seats that are not bots'
    luck: int  # seeds the bots


@dataclass
class SeatColumns:
    """The columns of one seat."""

    place: int = 0
    vp: int = 0
    turns: int = 0
    conduct: str = ""
    reactions_ms: list[int] = field(default_factory=list)


class PlayedGame(NamedTuple):
    moves: list[str]  # each as JSON
    sittings: list[SeatColumns]
    scores: list[Json]  # Tree's scoring moves


def play(plan: Plan) -> PlayedGame:
    sittings = [SeatColumns() for _seat in plan.skills]
    moves, places = (_tree if plan.kind == "tree" else _rush)(plan, Random(plan.luck), sittings)
    for sitting, place in zip(sittings, places, strict=True):
        sitting.place = place
    scores = [move for move in moves if move["do"] == "score"]
    return PlayedGame([json.dumps(move) for move in moves], sittings, scores)


def _tree(
    plan: Plan, dice: Random, sittings: list[SeatColumns]
) -> tuple[list[Json], tuple[int, ...]]:
    position = tree.start(plan.seed, len(sittings), plan.option)
    levels = ["reindeer" if dice.random() < skill else "elf" for skill in plan.skills]
    while (seat := position.turn) is not None:
        move = tree_bots.choose(levels[seat], tree.view(position, seat), plan.luck)
        position = tree.apply(position, move)
        sittings[seat].turns += 1
    for sitting, vp in zip(sittings, position.vp, strict=True):
        sitting.vp = vp
    assert position.places
    return [event.move.as_record() for event in position.log], position.places


def _rush(
    plan: Plan, dice: Random, sittings: list[SeatColumns]
) -> tuple[list[Json], tuple[int, ...]]:
    position = rush.start(plan.seed, len(sittings), plan.option)
    speeds = [
        replace(
            SPEEDS["steady"], pass_seconds=1.4 - 0.7 * skill, reaction_ms=900 - int(500 * skill)
        )
        for skill in plan.skills
    ]
    bots = [Bot(speed, dice) for speed in speeds]
    moves: list[Json] = []
    if dice.random() < CHEATS and len(sittings) > 2:
        cheat = rush.Out(dice.choice(plan.people), "cheat")
        position = rush.apply(position, cheat)
        moves.append({**cheat.as_record(), "t": dice.randrange(5000, 9000)})
        sittings[cheat.seat].conduct = cheat.why
    while not position.places:
        position, first, now = _passing(position, bots, moves, sittings)
        position = _race(position, bots, moves, sittings, first, now)
    return moves, position.places


def _passing(
    position: rush.Position, bots: list[Bot], moves: list[Json], sittings: list[SeatColumns]
) -> tuple[rush.Position, int, int]:
    """Play until someone holds four of a kind. Returns who, and when they grab, in ms."""
    now = 0
    thinking: dict[int, tuple[int, rush.View]] = {}  # a full hand stays as it is until they act
    while True:
        for seat in position.playing:
            if seat not in thinking and len(position.hands[seat]) == 4:
                view = rush.view(position, seat)
                thinking[seat] = now + round(1000 * bots[seat].pause(view)), view
        seat = min(thinking, key=lambda each: thinking[each][0])
        now, view = thinking.pop(seat)
        move = bots[seat].choose(view, may_grab_early=False)
        if isinstance(move, rush.Grab):
            return position, seat, now
        if move.card not in rush.WORDS or move.say == rush.WORDS[move.card]:  # else, try again
            position = rush.apply(position, move)
            moves.append({**move.as_record(), "t": now})
            sittings[seat].turns += 1


def _race(
    position: rush.Position,
    bots: list[Bot],
    moves: list[Json],
    sittings: list[SeatColumns],
    first: int,
    now: int,
) -> rush.Position:
    times = sorted((bots[seat].reaction_ms(), seat) for seat in position.playing if seat != first)
    position = rush.apply(position, rush.Grab(first))
    moves.append({**rush.Grab(first).as_record(), "t": now})
    for ms, seat in times[:-1]:
        position = rush.apply(position, rush.Grab(seat))
        moves.append({**rush.Grab(seat).as_record(), "t": now + ms, "ms": ms})
    for ms, seat in times:
        sittings[seat].reactions_ms.append(ms)
    moves[-1]["race"] = [{"seat": seat, "ms": ms} for ms, seat in times]
    return position
