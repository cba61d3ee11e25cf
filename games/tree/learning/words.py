"""The coach's moves and reasons, in the reader's language."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from games.rules.fields import Json
from games.rules.tree import SANTA, Score, Take, View
from games.tree.wording import Sentence, cards_in_words

NUMBERS = ("total", "vp", "played_vp", "row")
# Each of `coach.RISKS` is worded as a risk, and an opinion says how things looked.
# `name` is the rival. `cards` is the reason's `item`, repeated `count` times.
REASONS: dict[str, Any] = {
    "finish_now": gettext_lazy("You could have reached the target at once, with %(total)d VP."),
    "last_turn": gettext_lazy("It was your last turn, and you could have scored %(vp)d VP."),
    "ended_too_soon": gettext_lazy(
        "You began the last round, at the risk that %(name)s would overtake you."
    ),
    "rival_could_end": gettext_lazy(
        "From what you could see, there was a risk that %(name)s would end the game and win."
    ),
    "exposed": gettext_lazy(
        "You kept %(cards)s, at the risk that %(name)s would make you discard half."
    ),
    "missed_raid": gettext_lazy(
        "From what you could see, scoring %(cards)s might have made %(name)s discard."
    ),
    "scored_too_soon": gettext_lazy(
        "You scored %(vp)d VP, but it looked stronger to take row %(row)d first."
    ),
    "score_more": gettext_lazy("You could have scored %(vp)d VP, not %(played_vp)d."),
    "keep_growing": gettext_lazy("You could have kept %(cards)s, in the hope of a larger set."),
    "spent_santa": gettext_lazy("You gave up %(cards)s that you could have kept for any set."),
    "broke_group": gettext_lazy("You paid from your %(cards)s, which looked worth keeping."),
    "fed_rival": gettext_lazy(
        "You paid %(cards)s into row %(row)d, at the risk that %(name)s would take it."
    ),
    "left_row": gettext_lazy("You left row %(row)d, at the risk that %(name)s would take it."),
    "more_vp": gettext_lazy(
        "With row %(row)d your hand could have been worth %(vp)d VP, not %(played_vp)d."
    ),
    "more_cards": ngettext_lazy(
        "Row %(row)d could have left you with %(more)d more card.",
        "Row %(row)d could have left you with %(more)d more cards.",
        "more",
    ),
    "bigger_group": gettext_lazy("With row %(row)d you could have held %(cards)s."),
    "long_run": gettext_lazy("There is no one reason: the coach’s move did better in its trials."),
}


def why(reason: Json, better: Take | Score, names: Sequence[str]) -> Sentence:
    code = reason["code"]
    cards = (reason.get("item", SANTA),) * reason.get("count", 1)
    if code == "missed_raid" and isinstance(better, Score):
        cards = next(each.played for each in better.sets if each.item == reason["item"])
    numbers = {key: value for key, value in reason.items() if key in NUMBERS}
    if code == "more_cards":
        return Sentence(REASONS[code] % {**numbers, "more": reason["cards"]})
    name = names[reason["rival"]] if "rival" in reason else ""
    # In words, since pictures would break up the sentence.
    return Sentence(
        str(REASONS[code]).replace("%(cards)s", cards_in_words(cards)), name, (), numbers
    )


def advice(move: Take | Score, view: View) -> list[Sentence]:
    """Describe a suggested move as instructions to the player."""
    if isinstance(move, Score) and len(move.sets) == 1:
        return _sets(move, _("Score %(vp)d VP: %(cards)s."))
    if isinstance(move, Score):
        return [Sentence(_("Score %(vp)d VP."), numbers={"vp": move.vp}), *_sets(move)]
    row = view.rows[move.row - 1]
    lines = [Sentence(_("Take row %(row)d: %(cards)s."), cards=row, numbers={"row": move.row})]
    return [*lines, Sentence(_("Pay with %(cards)s."), cards=move.pay)] if move.pay else lines


def as_played(move: Take | Score, view: View) -> list[Sentence]:
    """Describe a move that the player made from `view`."""
    if isinstance(move, Score) and len(move.sets) == 1:
        return _sets(move, _("You scored %(vp)d VP: %(cards)s."))
    if isinstance(move, Score):
        return [Sentence(_("You scored %(vp)d VP."), numbers={"vp": move.vp}), *_sets(move)]
    row = view.rows[move.row - 1]
    lines = [Sentence(_("You took row %(row)d: %(cards)s."), cards=row, numbers={"row": move.row})]
    return [*lines, Sentence(_("Paid: %(cards)s."), cards=move.pay)] if move.pay else lines


def _sets(move: Score, words: str = "") -> list[Sentence]:
    """A sentence for each set, so that it is clear where each Santa goes."""
    words = words or _("%(vp)d VP: %(cards)s.")
    return [Sentence(words, cards=each.played, numbers={"vp": each.vp}) for each in move.sets]
