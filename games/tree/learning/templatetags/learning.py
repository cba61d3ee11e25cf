from typing import Any
from urllib.parse import urlencode

from django import template

from games.rules.tree import Score, Take, View
from games.tree.board import Board
from games.tree.drafts import Draft
from games.tree.learning import guide_words
from games.tree.learning.guided import is_guided
from games.tree.learning.lessons import lesson_for, step_for, topics_left
from games.tree.wording import Sentence
from games.ui.names import TREE_CARDS

register = template.Library()
register.filter("is_guided", is_guided)
register.filter("card_name", lambda card: TREE_CARDS[card])


@register.simple_tag
def guidance(board: Board, draft: Draft) -> dict[str, Any]:
    """What the guide says to the learner, and on their turn the tap that it asks for."""
    view, teacher = board.view, board.seats[-1].name
    if not board.my_turn:
        return {"teacher": teacher, "says": view.log and guide_words.after_move(view, teacher)}
    lesson = lesson_for(view)
    move = lesson.move
    assert isinstance(move, Take | Score), "a skip is played for the player"
    advised = Draft.of(move)
    return {
        "teacher": teacher,
        "says": guide_words.before_move(lesson, view, teacher),
        "advised": urlencode(advised.fields),
        "first_step": step_for(move, Draft(), view),
        "step": step_for(move, draft, view),
    }


@register.simple_tag
def lessons_left(view: View) -> list[Sentence]:
    """The lessons that the game ended too soon for."""
    return [guide_words.rule(topic, view.target) for topic in topics_left(view)]
