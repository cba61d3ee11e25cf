"""The coach's moves and reasons, in the reader's language."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from games.rules.fields import Json
from games.rules.tree import SANTA, Score, Take, View
from games.tree.wording import Sentence, cards_in_words

NUMBERS = ("total", "vp", "played_vp", "row")
# `name` is the rival. `cards` is the reason's `item`, repeated `count` times.
REASONS: dict[str, Any] = {
    "finish_now": gettext_lazy("You could have reached the target at once, with %(total)d VP."),
    "last_turn": gettext_lazy("It was your last turn, and your hand was worth %(vp)d VP."),
    "ended_too_soon": gettext_lazy(
        "You began the last round while %(name)s could still overtake you."
    ),
    "rival_could_end": gettext_lazy("Your move let %(name)s end the game and win."),
    "exposed": gettext_lazy("You kept %(cards)s, and %(name)s could make you discard half."),
    "missed_raid": gettext_lazy(
        "Scoring %(cards)s would have made %(name)s discard, and won you new cards."
    ),
    "scored_too_soon": gettext_lazy(
        "Your %(vp)d VP could have waited, and row %(row)d was there to be taken."
    ),
    "score_more": gettext_lazy("You could have scored %(vp)d VP, not %(played_vp)d."),
    "keep_growing": gettext_lazy("Holding on to %(cards)s would have let that set grow."),
    "spent_santa": gettext_lazy("You gave up %(cards)s, and Santa can join any set."),
    "broke_group": gettext_lazy("You paid from your %(cards)s, which could have grown into more."),
    "fed_rival": gettext_lazy("You paid %(cards)s into row %(row)d, just what %(name)s wanted."),
    "left_row": gettext_lazy("You left row %(row)d, the best one, for %(name)s."),
    "more_vp": gettext_lazy(
        "With row %(row)d your hand would have been worth %(vp)d VP, not %(played_vp)d."
    ),
    "more_cards": ngettext_lazy(
        "Row %(row)d would have left you with %(more)d more card.",
        "Row %(row)d would have left you with %(more)d more cards.",
        "more",
    ),
    "bigger_group": gettext_lazy("With row %(row)d you would have held %(cards)s."),
    "long_run": gettext_lazy(
        "There is no one reason: this move won more of the games that the coach played out."
    ),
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
    if isinstance(move, Score):
        played = tuple(card for each in move.sets for card in each.played)
        return [
            Sentence(_("Score %(vp)d VP with %(cards)s."), cards=played, numbers={"vp": move.vp})
        ]
    row = view.rows[move.row - 1]
    lines = [Sentence(_("Take row %(row)d: %(cards)s."), cards=row, numbers={"row": move.row})]
    return [*lines, Sentence(_("Pay with %(cards)s."), cards=move.pay)] if move.pay else lines
