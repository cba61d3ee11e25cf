"""What a move would give. It is worked out from a view, so it can reveal nothing hidden."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.tree.sets import best_sets
from games.rules.tree import Cards, View
from games.tree.drafts import Draft
from games.tree.wording import Sentence


@dataclass(frozen=True)
class Preview:
    vp: int
    lines: list[Sentence]


def best_vp(hand: Cards) -> int:
    return sum(each.vp for each in best_sets(hand))


def preview(
    draft: Draft, view: View, names: Sequence[str], known: Sequence[Cards] | None
) -> Preview:
    """Preview a complete draft. `known` is the card tracker's result, or None if it is off."""
    if draft.sets:
        vp = sum(each.vp for each in draft.sets)
        drawn = sum(sum(least_lost(each.item, view, known)) for each in draft.sets)
        return Preview(vp, [*vp_lines(vp, view), *drawing_lines(drawn)])
    worth = best_vp((*draft.left_of(view.hand), *view.rows[draft.row - 1]))
    return Preview(0, [*worth_lines(worth, view), *paying_lines(draft.row)])


def least_lost(item: str, view: View, known: Sequence[Cards] | None) -> list[int]:
    """For each seat, the cards that it is sure to discard if the viewer scores `item`."""
    hands = known or [()] * len(view.vp)
    return [0 if seat == view.seat else hand.count(item) // 2 for seat, hand in enumerate(hands)]


def worth_lines(vp: int, view: View) -> list[Sentence]:
    """For a take that leaves a hand worth `vp`."""
    if view.owed is not None:
        return [Sentence(_("This is your last turn: cards left in your hand score nothing."))]
    if not vp:
        return [Sentence(_("That hand has no set yet."))]
    return [Sentence(_("That hand could score %(vp)d VP."), numbers={"vp": vp})]


def paying_lines(row: int) -> list[Sentence]:
    return [Sentence(_("To pay with other cards, tap them."))] if row > 1 else []


def vp_lines(vp: int, view: View) -> list[Sentence]:
    assert view.seat is not None
    total = view.vp[view.seat] + vp
    lines = [Sentence(_("You reach %(vp)d VP."), numbers={"vp": total})]
    if view.owed is None and total >= view.target:
        lines.append(Sentence(_("That starts the last round.")))
    return lines


def drawing_lines(count: int) -> list[Sentence]:
    words = ngettext(
        "You draw at least %(count)d card.", "You draw at least %(count)d cards.", count
    )
    return [Sentence(words, numbers={"count": count})] if count else []
