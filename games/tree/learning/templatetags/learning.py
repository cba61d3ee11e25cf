from typing import Any

from django import template

from games.rules.tree import Score
from games.tree.board import Board
from games.tree.drafts import Draft
from games.tree.learning.guided import is_guided
from games.tree.learning.lessons import lesson_for, step_for
from games.ui.names import TREE_CARDS

register = template.Library()
register.filter("is_guided", is_guided)
register.filter("card_name", lambda card: TREE_CARDS[card])


@register.simple_tag
def guidance(board: Board, draft: Draft) -> dict[str, Any]:
    """What the guide says to the learner, as facts. The templates have the words."""
    view = board.view
    found: dict[str, Any] = {"teacher": board.seats[-1].name}
    if board.my_turn:
        lesson = lesson_for(view)
        scores = [event for event in view.log if event.move.seat == view.seat and event.losses]
        first_step = step_for(lesson.move, Draft(), view)
        found |= {
            "topic": lesson.topic,
            "raided": bool(scores),
            "first_step": first_step,
            "step": step_for(lesson.move, draft, view),
        }
    elif view.log:
        found["scored"] = isinstance(view.log[-1].move, Score)
    return found
