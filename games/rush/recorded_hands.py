"""Cutting a record of Christmas Rush into hands, and reading the times that it may carry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.core.text import one_line
from games.rules.errors import BadRecordError
from games.rules.fields import Json, is_whole
from games.rules.records import Record
from games.rules.rush import NUMBERS, SING, Position
from games.rules.rush.cards import FULL_HAND

UNTIMED_MS = 400  # between moves that carry no time
LONGEST_WAIT_MS = 10_000  # longer gaps, such as pauses, are shortened to this in a replay
LONGEST_MS = 24 * 3600 * 1000

# Limits on an uploaded record.
MOST_HANDS = 200
LONGEST_HAND = 5_000
LONGEST_SONG = 60


class RecordedHand(NamedTuple):
    deal: Position
    moves: Sequence[Json]
    after: Position | None  # None if the record stops within this hand

    @property
    def tokens(self) -> tuple[int, ...]:
        """The seats that took a token, in order."""
        return tuple(move["seat"] for move in self.moves if move["do"] == "grab")

    @property
    def loser(self) -> int | None:
        """The seat that was put out, timed out or left without the last token."""
        if self.after is None or self.moves[-1]["do"] == "redeal":
            return None
        if self.moves[-1]["do"] == "grab":
            return next(seat for seat in self.deal.playing if seat not in self.tokens)
        seat: int = self.moves[-1]["seat"]
        return seat

    @property
    def is_scored(self) -> bool:
        """Whether the hand's tokens gave points."""
        return self.after is not None and self.after.score != self.deal.score


class Reaction(NamedTuple):
    seat: int
    ms: int | None


def hands_of(record: Record) -> list[RecordedHand]:
    """Split a legal record into hands.

    Passes do not affect who loses, so they are skipped, and everyone is given four of a kind to
    keep the other moves legal. This makes finding a late hand as cheap as finding an early one.
    """
    hands, first = [], 0
    deal = position = record.start()
    fours = (NUMBERS[:1] * FULL_HAND,) * len(record.players)
    for number, move in enumerate(record.moves, 1):
        if move["do"] == "pass":
            continue
        position = record.rules.play(replace(position, hands=fours), [move])
        if position.over or position.shuffles > deal.shuffles:
            hands.append(RecordedHand(deal, record.moves[first:number], position))
            deal, first = position, number
    if first < len(record.moves) or not hands:
        hands.append(RecordedHand(deal, record.moves[first:], None))
    return hands


def why_ended(move: Json) -> str:
    """Why a hand ended with this move, as `rush/_verdict.html` knows the reasons."""
    if move["do"] == "redeal" and move.get("stall") is True:
        return "stall"
    why: str = {"grab": "race", "out": move.get("why")}.get(move["do"]) or move["do"]
    return why


def time_in(move: Json, key: str) -> int | None:
    value = move.get(key)
    return value if is_whole(value) and 0 <= value <= LONGEST_MS else None


def timeline(moves: Sequence[Json]) -> list[int]:
    """The times in ms at which the deal and each move appear. They never decrease."""
    times, latest = [0], 0
    for move in moves:
        if (stamp := time_in(move, "t")) is None:
            stamp = latest + UNTIMED_MS
        times.append(times[-1] + min(max(stamp - latest, 0), LONGEST_WAIT_MS))
        latest = max(latest, stamp)
    return times


def race_in(move: Json, seats: int) -> list[Reaction]:
    """The reaction times stored on a hand's last move, or [] if they are missing or malformed."""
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


def check_length(record: Record) -> None:
    """Play an uploaded record. Raises RulesError if it is illegal or too long to show."""
    # Shuffling is the slowest step, so deals are counted as the record is played.
    for position in record.rules.positions(record.start(), record.moves):
        if position.shuffles > MOST_HANDS:
            words = gettext_noop("the game is too long to show here: the limit is %(limit)s hands")
            raise BadRecordError(words, limit=MOST_HANDS)
    if any(len(hand.moves) > LONGEST_HAND for hand in hands_of(record)):
        words = gettext_noop("a hand is too long to show here: the limit is %(limit)s moves")
        raise BadRecordError(words, limit=LONGEST_HAND)


def details_of(move: Json, seats: int) -> Json:
    """The song and the times of a legal uploaded move, without any malformed values."""
    details: Json = {key: ms for key in ("t", "ms") if (ms := time_in(move, key)) is not None}
    if move["do"] == "pass":
        if move["card"] == SING:
            details["say"] = one_line(move["say"][:LONGEST_SONG]) or "…"
    elif why_ended(move) == "stall":
        details["stall"] = True
    elif race := race_in(move, seats):
        details["race"] = [each._asdict() for each in race]
    return details
