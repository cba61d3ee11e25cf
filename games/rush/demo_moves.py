"""Bots playing a whole game for `xmas demo`, in a process that has no Django."""

from dataclasses import replace
from random import Random

from games.bots.rush import SPEEDS, Bot
from games.demo.play import Plan, SeatColumns
from games.rules import rush
from games.rules.fields import Json

CHEATS = 0.01  # the share of Rush games in which someone is put out, to fill the naughty list


def play_out(
    plan: Plan, dice: Random, seats: list[SeatColumns]
) -> tuple[list[Json], tuple[int, ...]]:
    position = rush.start(plan.seed, len(seats), plan.option)
    speeds = [
        replace(
            SPEEDS["steady"], pass_seconds=1.4 - 0.7 * skill, reaction_ms=900 - int(500 * skill)
        )
        for skill in plan.skills
    ]
    bots = [Bot(speed, dice) for speed in speeds]
    moves: list[Json] = []
    if dice.random() < CHEATS and len(seats) > 2:
        cheat = rush.Out(dice.choice(plan.people), "cheat")
        position = rush.apply(position, cheat)
        moves.append({**cheat.as_record(), "t": dice.randrange(5000, 9000)})
        seats[cheat.seat].conduct = cheat.why
    while not position.places:
        position, first, now = _passing(position, bots, moves, seats)
        position = _race(position, bots, moves, seats, first, now)
    return moves, position.places


def _passing(
    position: rush.Position, bots: list[Bot], moves: list[Json], seats: list[SeatColumns]
) -> tuple[rush.Position, int, int]:
    """Play until someone grabs with four of a kind. Returns the position, seat and time in ms."""
    now = 0
    thinking: dict[int, tuple[int, rush.View]] = {}  # by seat: when it will act, and its cards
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
            seats[seat].turns += 1


def _race(
    position: rush.Position,
    bots: list[Bot],
    moves: list[Json],
    seats: list[SeatColumns],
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
        seats[seat].reactions_ms.append(ms)
    moves[-1]["race"] = [{"seat": seat, "ms": ms} for ms, seat in times]
    return position
