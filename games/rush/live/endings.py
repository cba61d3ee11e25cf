"""The ways in which a hand ends: the moves that each one makes, and what is shown of it."""

from dataclasses import dataclass

from games.rules.rush import Grab, Out, Redeal, Timeout
from games.rush.live.hand import Hand
from games.rush.live.race import Race

FINISHED = ("race", "timeout")  # the endings that cost a life or give points


@dataclass(frozen=True)
class Ending:
    why: str  # race, timeout, redeal, stall, or one of the rules' reasons for putting a player out
    loser: int | None = None
    race: Race | None = None
    order: tuple[int, ...] = ()  # all who raced, as they finished


def by_race(hand: Hand, race: Race, missing: list[int], now: float) -> Ending:
    """End a hand by its race. `missing` lists the seats that did not grab, with the loser last."""
    order = (*race.finishers, *missing)
    _play_grabs(hand, race, order[:-1], now)
    timed_out = len(missing) > 1
    if timed_out:
        hand.play(Timeout(order[-1]), now)
    return _record_race_times(
        hand, Ending("timeout" if timed_out else "race", order[-1], race, order)
    )


def by_putting_out(hand: Hand, race: Race | None, move: Out, now: float) -> Ending:
    if race is None:
        hand.play(move, now)
        return Ending(move.why, move.seat)
    others = [seat for seat in (*race.finishers, *race.missing) if seat != move.seat]
    # Nobody takes the last token, because that would end the hand with a different loser.
    _play_grabs(hand, race, tuple(others[: len(race.handicaps) - 2]), now)
    hand.play(move, now)
    order = (*others, move.seat) if move.seat in race.handicaps else tuple(others)
    return _record_race_times(hand, Ending(move.why, move.seat, race, order))


def by_redeal(hand: Hand, now: float) -> Ending:
    hand.play(Redeal(), now)
    return Ending("redeal")


def by_stall(hand: Hand, now: float) -> Ending:
    hand.play(Redeal(), now, stall=True)
    return Ending("stall")


def _play_grabs(hand: Hand, race: Race, seats: tuple[int, ...], now: float) -> None:
    hand.play(Grab(race.first), race.began)
    for seat in seats:
        if (ms := race.time_of(seat)) is not None:
            hand.play(Grab(seat), min(now, race.began + ms / 1000), ms=ms)


def _record_race_times(hand: Hand, ending: Ending) -> Ending:
    assert ending.race
    hand.moves[-1]["race"] = [{"seat": s, "ms": ending.race.time_of(s)} for s in ending.order]
    return ending
