"""Cutting a record of Christmas Rush into hands, and reading the times that it may carry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.rules.fields import Json, is_whole
from games.rules.records import Record
from games.rules.rush import NUMBERS, Position, apply, parse_move
from games.rules.rush.cards import FULL_HAND

UNTIMED_MS = 400  # between moves that carry no time
LONGEST_WAIT_MS = 10_000  # a paused table is not sat through again
LONGEST_MS = 24 * 3600 * 1000


class RecordedHand(NamedTuple):
    deal: Position
    moves: Sequence[Json]
    after: Position | None  # None if the record stops within this hand


class Reaction(NamedTuple):
    seat: int
    ms: int | None


def hands_of(record: Record) -> list[RecordedHand]:
    """For a legal record. Passes decide nothing that the other moves do not tell, so only those
    are played, with fours in every hand: finding a late hand costs no more than an early one."""
    hands, first = [], 0
    deal = position = record.start()
    fours = (NUMBERS[:1] * FULL_HAND,) * len(record.players)
    for number, move in enumerate(record.moves, 1):
        if move["do"] == "pass":
            continue
        position = apply(replace(position, hands=fours), parse_move(move))
        if position.over or position.shuffles > deal.shuffles:
            hands.append(RecordedHand(deal, record.moves[first:number], position))
            deal, first = position, number
    if first < len(record.moves) or not hands:
        hands.append(RecordedHand(deal, record.moves[first:], None))
    return hands


def time_in(move: Json, key: str) -> int | None:
    value = move.get(key)
    return value if is_whole(value) and 0 <= value <= LONGEST_MS else None


def timeline(moves: Sequence[Json]) -> list[int]:
    """When the deal and each move appear. It never runs backwards."""
    times, latest = [0], 0
    for move in moves:
        if (stamp := time_in(move, "t")) is None:
            stamp = latest + UNTIMED_MS
        times.append(times[-1] + min(max(stamp - latest, 0), LONGEST_WAIT_MS))
        latest = max(latest, stamp)
    return times


def race_in(move: Json, seats: int) -> list[Reaction]:
    """The photo finish that a hand's last move carries, or none if it makes no sense."""
    race = move.get("race")
    if not isinstance(race, list) or len(race) > seats:
        return []
    found: list[Reaction] = []
    for each in race:
        seat = each.get("seat") if isinstance(each, dict) else None
        if not is_whole(seat) or not 0 <= seat < seats or any(seat == r.seat for r in found):
            return []
        found.append(Reaction(seat, time_in(each, "ms")))
    return found
