"""Whether a risk that the coach imagined came true in the real game."""

from itertools import takewhile

from games.rules.fields import Json
from games.rules.tree import Event, Score, Take, View

# These reasons rest on guesses at hidden cards, or at what a rival will do. The rest are facts.
RISKS = ("ended_too_soon", "rival_could_end", "exposed", "missed_raid", "fed_rival", "left_row")


def came_true(reason: Json, number: int, end: View) -> bool:
    """Whether the risk in `reason` followed the move at `number`, before its player's next move."""
    code, seat = reason["code"], end.log[number].move.seat
    if code not in RISKS:
        return False
    rival: int = reason["rival"]
    replies = list(takewhile(lambda event: event.move.seat != seat, end.log[number + 1 :]))
    theirs = [event for event in replies if event.move.seat == rival]
    # A result that a resignation decided says nothing about the move.
    won = end.places is not None and end.places[rival] == 1 and seat not in end.resigned
    if code == "ended_too_soon":
        return won
    if code == "rival_could_end":
        return won and any(event.began_last_round for event in theirs)
    if code == "exposed":
        return any(_made_discard(event, seat, reason["item"]) for event in theirs)
    if code in ("fed_rival", "left_row"):
        takes = [event.move for event in replies if isinstance(event.move, Take)]
        return next((take.seat for take in takes if take.row == reason["row"]), None) == rival
    return False


def _made_discard(event: Event, seat: int, item: str) -> bool:
    lost = any((loss.seat, loss.card) == (seat, item) for loss in event.losses)
    return lost and isinstance(event.move, Score)
