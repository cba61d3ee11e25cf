"""The coach: one seat's chances through a game of Christmas Tree, and its costliest moves.

A review is made one turn at a time, so that the caller can store its progress:

    questions = coach.questions(record, seat)   # one (view, move) for each position, first to last
    turns = [run_in_pool(coach.judge, view, move, timeout=60) for view, move in questions]
    worst = coach.costliest(turns)              # up to three of `turns`, costliest first

`judge` sees only that seat's view. It is deterministic, and returns this JSON:

    {"number": 12,       # moves made so far: it judges the position before record.moves[12]
     "turn": 0,          # the seat to play, or null at the end
     "chance": 0.61,     # that this seat wins if all play well from here; 0 or 1 at the end
     "noise": 0.02,      # half the width of a 95% interval
     "move": {...},      # the seat's own move here, as in a record, or null
     "merit": {"chance_played": 0.62, "chance_others": 0.48},  # if as good as Santa's move
     "mistake": null}    # or, if the move's cost is both large enough and well above its noise:
    {"better": {...},    # as in a record
     "cost": 0.18, "noise": 0.03, "chance_played": 0.44, "chance_better": 0.62,
     "reason": {"code": "exposed", "item": "bell", "count": 6, "rival": 1}}

These chances are estimates for perfect players. Pass each through `calibrated` before showing it.

`judge_retry(view, move, mistake)` judges another move in the position of a mistake. Its "verdict"
is "same" for the better move, "good" for one about as good, "closer" or "costly".

A reason is a code and facts. `rival` is a seat, `row` counts from 1, `item` is a card's name, and
the rest are whole numbers. `REASONS` lists the facts of each code. The codes in `RISKS` say what
the coach imagined, and `came_true` says whether the real game bore that out.

    finish_now      total             The better score reaches the target, with `total` VP.
    last_turn       vp, played_vp     It was the last turn, and `vp` VP could have been scored.
    ended_too_soon  rival             The move began the last round, and `rival` might overtake.
    rival_could_end rival             After the move, `rival` might end the game and win.
    exposed         item, count, rival  The move kept `count` of `item`, which `rival` might halve.
    missed_raid     item, rival, cards  The better score might make `rival` discard `item`, and draw
                                      about `cards` cards in all.
    scored_too_soon vp, row           The move scored `vp` VP, and the better one takes `row`.
    score_more      vp, played_vp     The better score is worth `vp` VP, not `played_vp`.
    keep_growing    item, count       The better score holds back `count` of `item` to grow them.
    spent_santa     count             The move gave up `count` Santas that the better one keeps.
    broke_group     item, count       The move paid out of a group of `count` of `item`.
    fed_rival       item, row, rival  The move paid `item` into `row`, which `rival` might take.
    left_row        row, rival        The move left `row`, the better one, which `rival` might take.
    more_vp         row, vp, played_vp  After taking `row` the hand is worth `vp`, not `played_vp`.
    more_cards      row, cards        Taking `row` leaves the hand with `cards` more cards.
    bigger_group    row, item, count  Taking `row` makes a group of `count` of `item`.
    long_run                          No single cause: the better move did better in the trials.
"""

from games.bots.coach.calibration import PERSON, calibrated
from games.bots.coach.reasons import REASONS
from games.bots.coach.review import costliest, judge, judge_retry, questions
from games.bots.coach.risks import RISKS, came_true

__all__ = [
    "PERSON",
    "REASONS",
    "RISKS",
    "calibrated",
    "came_true",
    "costliest",
    "judge",
    "judge_retry",
    "questions",
]
