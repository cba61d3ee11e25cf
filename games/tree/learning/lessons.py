"""What the guide teaches and advises. It reads only the learner's view, so it follows any game.

Each of the learner's first turns has its own lesson, whatever they did on the turns before.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from games.bots.tree.packed import pack
from games.bots.tree.reindeer import worth
from games.bots.tree.sets import best_sets
from games.rules.tree import Cards, Move, Score, Set, Skip, Take, View
from games.rules.tree.cards import rows_in_reach
from games.tree.drafts import Draft, proposed_payment, sets_to_add

TOPICS = ("take", "pay", "sets", "santa", "discards", "end")
CHEAP_ROWS = (2, 3)  # a first payment of a card or two is easy to follow


class Lesson(NamedTuple):
    # One of TOPICS, "free_play" after them, or "last_turn" if the teacher got there first.
    topic: str
    move: Move


def topics_left(view: View) -> tuple[str, ...]:
    """The lessons that none of the learner's past turns has shown."""
    before_last_round = takewhile(
        lambda event: event.move.seat == view.seat or not event.began_last_round, view.log
    )
    moves = [event.move for event in before_last_round if event.move.seat == view.seat]
    return TOPICS[sum(isinstance(move, Take | Score) for move in moves) :]


def lesson_for(view: View) -> Lesson:
    """This turn's lesson, and the move that the guide advises. It must be the learner's turn."""
    seat = view.seat
    assert seat is not None
    left = topics_left(view)
    topic = "last_turn" if view.owed is not None else left[0] if left else "free_play"
    return Lesson(topic, _example(topic, view, seat) or _sound_move(topic, view, seat))


def _example(topic: str, view: View, seat: int) -> Move | None:
    """A move that shows the lesson, if there is one that does not cut the later lessons short."""
    rows = rows_in_reach(view.hand, view.rows)
    if topic == "take":
        return _best_take(view, seat, rows[:1])
    if topic == "pay":
        return _best_take(view, seat, [row for row in rows if row in CHEAP_ROWS])
    if topic == "discards":  # a set of three is seldom worth a turn, so none is advised
        needs = view.target - view.vp[seat]
        large = [each for each in sets_to_add(Draft(), view.hand) if 1 < each.vp < needs]
        return Score(seat, (max(large, key=lambda each: each.vp),)) if large else None
    return None


def _sound_move(topic: str, view: View, seat: int) -> Move:
    """Collect until the hand can reach the target, or until no row would add to it."""
    take = _best_take(view, seat, rows_in_reach(view.hand, view.rows))
    score = Score(seat, best_sets(view.hand))
    if not score.sets:
        return take or Skip(seat)
    if take is None or topic == "last_turn":
        return score
    if topic not in ("end", "free_play"):
        return take
    wins = view.vp[seat] + score.vp >= view.target
    return score if wins or _worth_after(take, view) <= worth(pack(view.hand)) else take


def _best_take(view: View, seat: int, rows: Sequence[int]) -> Take | None:
    """The best of these rows, with the payment that the board proposes for it."""
    takes = [Take(seat, row, proposed_payment(view, row)) for row in rows]
    return max(takes, key=lambda take: _worth_after(take, view), default=None)


def _worth_after(take: Take, view: View) -> int:
    return worth(pack(view.hand) - pack(take.pay) + pack(view.rows[take.row - 1]))


def is_same(move: Move, other: Move) -> bool:
    """Whether two moves differ at most in the order of their sets."""
    if isinstance(move, Score) and isinstance(other, Score):
        return set(move.sets) == set(other.sets)
    return move == other


class GuideStep(NamedTuple):
    """One tap. `target` is the id of the board's control."""

    do: str
    target: str
    row: int = 0
    card: str = ""
    own_idea: bool = False


def step_for(move: Move, draft: Draft, view: View) -> GuideStep:
    """The next tap towards `move`. Anything else that the learner has begun is cancelled first."""
    if draft and is_same(draft.move(move.seat), move):
        return GuideStep("confirm", "confirm", draft.row)
    if draft:
        return GuideStep("cancel", "clear", own_idea=True)
    if isinstance(move, Take):
        return GuideStep("row", f"row-{move.row}", move.row)
    assert isinstance(move, Score), "a skip is played for the player"
    if only := _one_tap_set(move, view.hand):
        return GuideStep("set", f"card-{only.item}", card=only.item)
    return GuideStep("best", "best")


def _one_tap_set(move: Score, hand: Cards) -> Set | None:
    return next((each for each in sets_to_add(Draft(), hand) if move.sets == (each,)), None)
