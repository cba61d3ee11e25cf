"""What a move would give. It is worked out from a view, so it can reveal nothing hidden."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.tree.sets import best_sets
from games.rules.tree import Cards, View
from games.rules.tree.cards import in_order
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
    hand = draft.left_of(view.hand)
    if draft.sets:
        return _score(draft, view, hand, names, known)
    hand = in_order((*hand, *view.rows[draft.row - 1]))
    lines = [Sentence(_("You will hold %(cards)s."), cards=hand)]
    if view.owed is not None:
        lines.append(Sentence(_("This is your last turn: cards left in your hand score nothing.")))
    elif vp := best_vp(hand):
        lines.append(Sentence(_("That hand could score %(vp)d VP."), numbers={"vp": vp}))
    return Preview(0, lines)


def _score(
    draft: Draft, view: View, hand: Cards, names: Sequence[str], known: Sequence[Cards] | None
) -> Preview:
    assert view.seat is not None
    vp = sum(each.vp for each in draft.sets)
    total = view.vp[view.seat] + vp
    played = tuple(card for each in draft.sets for card in each.played)
    lines = [
        Sentence(_("You reach %(vp)d VP with %(cards)s."), cards=played, numbers={"vp": total})
    ]
    if view.owed is None and total >= view.target:
        lines.append(Sentence(_("That starts the last round.")))
    lines.append(
        Sentence(_("You keep %(cards)s.") if hand else _("You keep no cards."), cards=hand)
    )
    count = 0
    for seat, cards in enumerate(known or ()):
        items = [each.item for each in draft.sets]
        lost = tuple(item for item in items for _half in range(cards.count(item) // 2))
        if lost and seat != view.seat:
            lines.append(Sentence(_("%(name)s loses at least %(cards)s."), names[seat], lost))
            count += len(lost)
    if count:
        words = ngettext(
            "You draw at least %(count)d card.", "You draw at least %(count)d cards.", count
        )
        lines.append(Sentence(words, numbers={"count": count}))
    return Preview(vp, lines)
