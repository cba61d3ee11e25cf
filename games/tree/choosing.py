"""How the board shows a move in the making, drawn here or by static/tree/choosing.js."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.bots.tree.packed import pack
from games.bots.tree.sets import best_sets, most_vp
from games.rules.fields import Json
from games.rules.tree import CARDS, SANTA, Cards, Set, View
from games.rules.tree.cards import rows_in_reach, vp_for
from games.tree import drafts, previews
from games.tree.drafts import Draft
from games.tree.wording import Sentence


class HandStack(NamedTuple):
    """One kind of card in the hand. Every kind has its place, so that none ever shifts."""

    card: str
    held: int
    size: int  # once the draft is played
    played: Set | None = None  # the draft's set of this item

    @property
    def label(self) -> str:
        """How many cards there will be, or else what the set is made of: "4+1" with a Santa."""
        if played := self.played:
            return f"{played.cards}+{played.santas}" if played.santas else str(played.cards)
        return str(self.size)

    @property
    def change(self) -> str:
        if self.played:
            return f"★{self.played.vp}"
        return f"{self.size - self.held:+}".replace("-", "−") if self.size != self.held else ""


def hand_stacks(view: View, draft: Draft) -> list[HandStack]:
    gained = view.rows[draft.row - 1] if draft.row else ()
    held, after = Counter(view.hand), Counter((*draft.left_of(view.hand), *gained))
    sets = {each.item: each for each in draft.sets}
    return [HandStack(card, held[card], after[card], sets.get(card)) for card in CARDS]


@dataclass(frozen=True)
class Choosing:
    """The turn of the player whose view this is. `known` is the card tracker's result, if on."""

    view: View
    draft: Draft
    known: Sequence[Cards] | None
    tap_was_refused: bool = False
    may_score: bool = True  # False if rows are all that can be chosen

    @cached_property
    def is_ready(self) -> bool:
        return bool(self.draft) and self.draft.is_ready(self.view)

    @cached_property
    def best_vp(self) -> int:
        return previews.best_vp(self.view.hand) if self.may_score else 0

    @property
    def may_take(self) -> bool:
        return any(rows_in_reach(self.view.hand, self.view.rows))

    @cached_property
    def _starts(self) -> dict[str, Set]:
        """The set that a first tap on each kind of card begins."""
        if not self.may_score:
            return {}
        starts = {each.item: each for each in drafts.sets_to_add(Draft(), self.view.hand)}
        if with_santa := drafts.after_tap(Draft(), self.view, f"card-{SANTA}").sets:
            starts[SANTA] = with_santa[0]
        return starts

    @property
    def _no_set(self) -> str:
        if not self.may_score:
            return _("To pay with a card, first tap a row that has a price.")
        return _("A set needs three or more. To pay with a card, choose a row first.")

    @property
    def spare(self) -> Cards:
        return self.draft.left_of(self.view.hand)

    @cached_property
    def tappable(self) -> set[str]:
        """The kinds in the hand, and any that Santas alone could make a set of."""
        return {*self.view.hand, *self._starts}

    @cached_property
    def losses(self) -> list[int]:
        """For each seat, the cards that the draft is sure to cost it."""
        each = [previews.least_lost(s.item, self.view, self.known) for s in self.draft.sets]
        return [sum(lost[seat] for lost in each) for seat in range(len(self.view.vp))]

    @property
    def words(self) -> str:
        if self.tap_was_refused and not self.draft.pay:
            return self._no_set
        if self.is_ready:
            return _text(previews.preview(self.draft, self.view, (), self.known).lines)
        return _too_few() if self.draft else ""

    @property
    def confirm_label(self) -> str:
        if self.draft.row:
            return _take_label(self.draft.row)
        return _score_label(sum(each.vp for each in self.draft.sets) if self.is_ready else 0)

    def for_script(self) -> str:
        """Every number and sentence that any draft could need, as JSON."""
        return json.dumps(self._choices(), ensure_ascii=False, separators=(",", ":"))

    def _choices(self) -> Json:
        view, all_vp = self.view, range(self.best_vp + 1)
        starts = {card: asdict(each) for card, each in self._starts.items()}
        losses = {item: previews.least_lost(item, view, self.known) for item in starts}
        rows = {row: self._row(row) for row in rows_in_reach(view.hand, view.rows)}
        worths = {vp for row in rows.values() for vp in row["worth"].values()}
        return {
            "kinds": CARDS,
            "held": Counter(view.hand),
            "rows": rows,
            "best": [asdict(each) for each in best_sets(view.hand)],
            "starts": starts,
            "vpBySize": [vp_for(size) for size in range(len(view.hand) + 1)],
            "losses": losses,
            "words": {
                "worth": {vp: _text(previews.worth_lines(vp, view)) for vp in worths},
                "reach": [_text(previews.vp_lines(vp, view)) for vp in all_vp],
                "draw": [
                    _text(previews.drawing_lines(count))
                    for count in range(sum(map(sum, losses.values())) + 1)
                ],
                "score": [_score_label(vp) for vp in all_vp],
                "noSet": self._no_set,
                "tooFew": _too_few(),
            },
        }

    def _row(self, row: int) -> Json:
        view = self.view
        after = pack((*view.hand, *view.rows[row - 1]))
        held = Counter(view.hand)
        return {
            "pay": drafts.proposed_payment(view, row),
            "byUse": list(dict.fromkeys(drafts.by_use(view, row))),
            "gains": Counter(view.rows[row - 1]),
            # What the hand is worth after each payment, which is written as places in `kinds`.
            "worth": {
                "".join(str(CARDS.index(card)) for card in pay): most_vp(after - pack(pay))
                for pay in combinations_with_replacement(held, row - 1)
                if all(pay.count(card) <= held[card] for card in pay)
            },
            "paying": _text(previews.paying_lines(row)),
            "label": _take_label(row),
        }


def _text(lines: Iterable[Sentence]) -> str:
    return " ".join(line.text for line in lines)


def _too_few() -> str:
    return _("Each set needs three or more cards.")


def _take_label(row: int) -> str:
    return _("Take row %(row)s") % {"row": row}


def _score_label(vp: int) -> str:
    return _("Score %(vp)s VP") % {"vp": vp} if vp else pgettext("verb", "Score")
