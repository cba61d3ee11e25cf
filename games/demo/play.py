"""The interface for playing sample games. Worker processes run it, so it cannot import Django."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple

from games.rules.fields import Json


class Plan(NamedTuple):
    kind: str
    seed: str
    option: int
    skills: tuple[float, ...]  # for each seat, from 0 to 1
    people: tuple[int, ...]  # the seats that are not bots'
    luck: int  # seeds the bots
    bot: str = ""  # the level of the bots, if not the Sample's


@dataclass
class SeatColumns:
    """The values to store in one Seat's fields."""

    place: int = 0
    vp: int = 0
    turns: int = 0
    conduct: str = ""
    reactions_ms: list[int] = field(default_factory=list)


class PlayedGame(NamedTuple):
    moves: list[str]  # each as JSON
    seats: list[SeatColumns]


# Plays a game by version 1 of its rules, fills in the seats, and returns the moves and places.
PlayOut = Callable[[Plan, Random, list[SeatColumns]], tuple[list[Json], tuple[int, ...]]]


@dataclass(frozen=True)
class Sample:
    """What `xmas demo` needs from a game. `GameKind.demo` names one."""

    play_out: PlayOut  # from a module that does not import Django
    share: int  # this game's weight among the finished games
    sizes: tuple[int, ...]  # the number of seats is drawn from these
    length: timedelta
    bot: str  # the level of the bot that some games include
    bot_skill: float
    # Given the Population, starts some games that are left in play, and returns how many.
    begin_games: Callable[[Any], int] = lambda population: 0
    # The first player's latest games, against one bot: its level, and the game's settings.
    alone: tuple[tuple[str, Json], ...] = ()


def play_game(play_out: PlayOut, plan: Plan) -> PlayedGame:
    seats = [SeatColumns() for _skill in plan.skills]
    moves, places = play_out(plan, Random(plan.luck), seats)
    for seat, place in zip(seats, places, strict=True):
        seat.place = place
    return PlayedGame([json.dumps(move) for move in moves], seats)
