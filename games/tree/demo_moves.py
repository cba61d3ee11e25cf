"""Bots playing a whole game for `xmas demo`, in a process that has no Django."""

from random import Random

from games.bots import tree as tree_bots
from games.demo.play import Plan, SeatColumns
from games.rules import tree
from games.rules.fields import Json

BOT = "level-3"  # the character who sits in at some tables


def play_out(
    plan: Plan, dice: Random, seats: list[SeatColumns]
) -> tuple[list[Json], tuple[int, ...]]:
    position = tree.start(plan.seed, len(seats), plan.option)
    levels = ["reindeer" if dice.random() < skill else "elf" for skill in plan.skills]
    levels = [
        level if seat in plan.people else plan.bot or BOT for seat, level in enumerate(levels)
    ]
    while (seat := position.turn) is not None:
        move = tree_bots.choose(levels[seat], tree.view(position, seat), plan.luck)
        position = tree.apply(position, move)
        seats[seat].turns += 1
    for columns, vp in zip(seats, position.vp, strict=True):
        columns.vp = vp
    assert position.places
    return [event.move.as_record() for event in position.log], position.places
