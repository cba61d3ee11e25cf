"""The reason that is shown with a hint.

The bot chooses by simulation and gives no reasons, so this states only facts that the player can
check on the board.
"""

from collections import Counter

from django.utils.translation import gettext as _

from games.rules.tree import Score, Take, View
from games.tree.previews import best_vp
from games.tree.wording import Sentence


def hint_reason(move: Take | Score, view: View) -> Sentence | None:
    return _of_score(move, view) if isinstance(move, Score) else _of_take(move, view)


def _of_score(move: Score, view: View) -> Sentence:
    assert view.seat is not None
    if view.owed is not None:
        return Sentence(_("This is your last turn: cards left in your hand score nothing."))
    if view.vp[view.seat] + move.vp >= view.target:
        return Sentence(_("That reaches the target."))
    return Sentence(_("Scoring now keeps these VP safe from forced discards."))


def _of_take(move: Take, view: View) -> Sentence | None:
    if view.owed is not None:  # no later turn could use the cards
        return None
    after = Counter(view.hand) - Counter(move.pay) + Counter(view.rows[move.row - 1])
    was, vp = best_vp(view.hand), best_vp(tuple(after.elements()))
    if vp > was:
        words = _("That raises your hand’s worth from %(was)d to %(vp)d VP.")
        return Sentence(words, numbers={"was": was, "vp": vp})
    gains = [len(row) - cost for cost, row in enumerate(view.rows) if cost <= len(view.hand)]
    if gains[move.row - 1] == max(gains) > min(gains):
        return Sentence(_("No row that you can pay for gains you more cards."))
    return None
