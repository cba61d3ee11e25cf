"""What the guide teaches next. It reads only the learner's view, so it follows any game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.tree import choose
from games.bots.tree.packed import pack
from games.bots.tree.reindeer import worth
from games.rules.tree import SANTA, Cards, Move, Score, Set, Take, View
from games.rules.tree.cards import rows_in_reach
from games.tree.drafts import Draft, proposed_payment, sets_to_add

CHEAP_ROWS = (2, 3)  # a first payment of a card or two is easy to follow


class Lesson(NamedTuple):
    topic: str
    move: Move


def lesson_for(view: View) -> Lesson:
    """The first lesson that the learner has not done yet and can do now. It must be their turn."""
    seat = view.seat
    assert seat is not None
    mine = [event.move for event in view.log if event.move.seat == seat]
    takes = [move for move in mine if isinstance(move, Take)]
    scores = [move for move in mine if isinstance(move, Score)]
    rows = rows_in_reach(view.hand, view.rows)
    sets = sets_to_add(Draft(), view.hand)
    sound = choose("reindeer", view)
    if isinstance(sound, Take):
        sound = _best_take(view, seat, [sound.row])

    if view.owed is not None:
        return Lesson("last_round" if isinstance(sound, Score) else "last_round_no_set", sound)
    if not takes and 1 in rows:
        return Lesson("take", Take(seat, 1))
    if not any(take.pay for take in takes) and (cheap := [r for r in rows if r in CHEAP_ROWS]):
        return Lesson("pay", _best_take(view, seat, cheap))
    if not scores and (plain := [each for each in sets if not each.santas]):
        return Lesson("sets", Score(seat, (max(plain, key=lambda each: each.cards),)))

    santa_rows = [row for row in rows if SANTA in view.rows[row - 1]]
    used_santa = any(each.santas for score in scores for each in score.sets)
    if len(scores) == 1 and mine[-1] == scores[0] and rows:
        return Lesson("discards", _best_take(view, seat, santa_rows or rows))
    if not used_santa and (pairs := [each for each in sets if each.santas == 1]):
        return Lesson("santa", Score(seat, (pairs[0],)))
    if not used_santa and santa_rows and SANTA not in view.hand:
        return Lesson("find_santa", _best_take(view, seat, santa_rows))
    return Lesson("finish" if isinstance(sound, Score) else "collect", sound)


def _best_take(view: View, seat: int, rows: Sequence[int]) -> Take:
    """The best of these rows, with the payment that the board proposes for it."""

    def after(take: Take) -> int:
        return worth(pack(view.hand) - pack(take.pay) + pack(view.rows[take.row - 1]))

    return max((Take(seat, row, proposed_payment(view, row)) for row in rows), key=after)


class GuideStep(NamedTuple):
    """One tap. `target` is the id of the board's control."""

    do: str
    target: str
    row: int = 0
    card: str = ""
    own_idea: bool = False


def step_for(move: Move, draft: Draft, view: View) -> GuideStep:
    """The next tap: towards `move`, or to finish whatever else the learner has begun."""
    if draft.is_ready(view):
        return GuideStep("confirm", "confirm", draft.row, own_idea=draft.move(move.seat) != move)
    if draft:
        return GuideStep("cancel", "clear")
    if isinstance(move, Take):
        return GuideStep("row", f"row-{move.row}", move.row)
    assert isinstance(move, Score), "a skip is played for the player"
    if only := _one_tap_set(move, view.hand):
        return GuideStep("set", f"card-{only.item}", card=only.item)
    return GuideStep("best", "best")


def _one_tap_set(move: Score, hand: Cards) -> Set | None:
    return next((each for each in sets_to_add(Draft(), hand) if move.sets == (each,)), None)
