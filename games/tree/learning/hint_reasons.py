"""The reason that is shown with a hint: what is surprising in the move, or else its plain merit."""

from django.utils.translation import gettext as _

from games.rules.tree import Score, Take, View
from games.tree.learning.surprises import gain, surprise
from games.tree.wording import Sentence


def hint_reason(move: Take | Score, view: View) -> Sentence | None:
    if unexpected := surprise(move, view):
        return unexpected
    if isinstance(move, Score):
        return _of_score(move, view)
    return gain(move, view) if view.owed is None else None  # no later turn could use the cards


def _of_score(move: Score, view: View) -> Sentence:
    assert view.seat is not None
    if view.owed is not None:
        return Sentence(_("This is your last turn: cards left in your hand score nothing."))
    if view.vp[view.seat] + move.vp >= view.target:
        return Sentence(_("That reaches the target."))
    return Sentence(_("Scoring now keeps these VP safe from forced discards."))
