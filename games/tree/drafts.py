"""A move that the player is still choosing. It lives in the page's form, and taps edit it.

This serves browsers without JavaScript. static/tree/draft.js answers the same taps in the same
way, and a browser test compares the two.
"""

from collections import Counter
from dataclasses import dataclass, replace

from django.http import QueryDict

from games.bots.tree.sets import SET_SIZES, best_sets
from games.rules.errors import IllegalMoveError
from games.rules.tree import CARDS, ITEMS, SANTA, Cards, Score, Set, Take, View
from games.rules.tree.cards import SMALLEST_SET, in_order, rows_in_reach
from games.rules.tree.legal import check_score, check_take

EMPTY = ""  # a row that is not paid yet, which only a program's draft can have
# For each button of a set: the change in its cards, and in its Santas.
STEPPERS = {"more": (1, 0), "fewer": (-1, 0), "wild": (0, 1), "tame": (0, -1)}


@dataclass(frozen=True)
class Draft:
    row: int = 0  # none
    pay: Cards = ()  # one for each row above it
    sets: tuple[Set, ...] = ()
    slot: int = 1  # the row whose payment the next tapped card replaces

    @classmethod
    def of(cls, move: Take | Score) -> "Draft":
        return cls(sets=move.sets) if isinstance(move, Score) else cls(move.row, move.pay)

    def __bool__(self) -> bool:
        return bool(self.row or self.sets)

    @property
    def spent(self) -> Cards:
        paid = [card for card in self.pay if card != EMPTY]
        return (*paid, *(card for each in self.sets for card in each.played))

    @property
    def next_to_pay(self) -> int | None:
        return self.pay.index(EMPTY) + 1 if EMPTY in self.pay else None

    @property
    def fields(self) -> list[tuple[str, str]]:
        """The draft as form fields, which `read` parses."""
        if self.row:
            pay = [("pay", card) for card in self.pay]
            return [("row", str(self.row)), *pay, ("slot", str(self.slot))]
        return [("set", _written(each)) for each in self.sets]

    def left_of(self, hand: Cards) -> Cards:
        return in_order((Counter(hand) - Counter(self.spent)).elements())

    def move(self, seat: int) -> Take | Score:
        return Take(seat, self.row, self.pay) if self.row else Score(seat, self.sets)

    def is_ready(self, view: View) -> bool:
        move = self.move(view.seat or 0)
        try:
            if isinstance(move, Take):
                check_take(view.hand, view.rows, move)
            else:
                check_score(view.hand, move)
        except IllegalMoveError:
            return False
        return True

    def fits(self, view: View) -> bool:
        """Whether these cards could still become a move."""
        if Counter(self.spent) - Counter(view.hand):
            return False
        if self.row:
            return self.row in rows_in_reach(view.hand, view.rows) and len(self.pay) == self.row - 1
        return len({each.item for each in self.sets}) == len(self.sets)


def number(text: str | None) -> int | None:
    """A small whole number from a form, or None."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 5 else None


def read(form: QueryDict) -> Draft:
    """Parse a draft from a form. Anything malformed gives an empty draft, which is never legal."""
    if row := number(form.get("row")):
        pay, slot = tuple(form.getlist("pay")), number(form.get("slot")) or 1
        if not set(pay) <= {*CARDS, EMPTY}:
            return Draft()
        return Draft(row, pay, slot=slot if slot < row else 1)
    sets = []
    for text in form.getlist("set"):
        item, *counts = text.split(".")
        numbers = [found for count in counts if (found := number(count)) is not None]
        if item not in ITEMS or len(counts) != 2 or len(numbers) != 2:
            return Draft()
        sets.append(Set(item, *numbers))
    return Draft(sets=tuple(sets))


def after_tap(draft: Draft, view: View, tap: str) -> Draft:
    """The draft after a tap on a button, such as `row-3`. A tap that cannot apply is ignored."""
    what, _, which = tap.partition("-")
    new = draft
    if what == "clear":
        new = Draft()
    elif what == "best":
        new = Draft(sets=best_sets(view.hand))
    elif what == "row" and (row := number(which)) and row != draft.row and row <= len(view.rows):
        new = Draft(row, proposed_payment(view, row))
    elif what == "slot" and (row := number(which)) and row < draft.row:
        new = _pay_another(draft, view, row)
    elif what == "card" and which in CARDS and draft.pay:
        new = _pay_with(draft, view.hand, which)
    elif what == "card" and which == SANTA:
        new = _add_santa(draft, view.hand)
    elif what in ("card", "set") and which in ITEMS:
        new = _toggle_set(draft, view.hand, which)
    elif what == "offer":
        new = _offered(which)
    elif what in STEPPERS:
        new = _step(draft, which, *STEPPERS[what])
    return new if new.fits(view) else draft


def by_use(view: View, row: int) -> Cards:
    """The hand, from the cards that the player holds fewest of to the most, and Santas last."""
    held, gained = Counter(view.hand), Counter(view.rows[row - 1])
    return tuple(sorted(view.hand, key=lambda card: (card == SANTA, held[card], gained[card])))


def proposed_payment(view: View, row: int) -> Cards:
    """The card that is likeliest to be kept comes first, since the next tap replaces that one."""
    return by_use(view, row)[: row - 1][::-1]


def offer(move: Take | Score) -> str:
    """The value of a button that fills in this whole move, for the player to confirm."""
    if isinstance(move, Take):
        return "-".join(("offer", str(move.row), *move.pay))
    return "-".join(("offer-0", *(_written(each) for each in move.sets)))


def _offered(text: str) -> Draft:
    row, *rest = text.split("-")
    form = QueryDict(mutable=True)
    form["row"] = row
    form.setlist("pay" if number(row) else "set", rest)
    return read(form)


def _written(played: Set) -> str:
    return f"{played.item}.{played.cards}.{played.santas}"


def _pay_with(draft: Draft, hand: Cards, card: str) -> Draft:
    """Pay `card` into the marked row. If every such card is paid already, two change places."""
    pay, place = list(draft.pay), (draft.next_to_pay or draft.slot) - 1
    if card != pay[place] and card in pay and card not in draft.left_of(hand):
        pay[pay.index(card)] = pay[place]
    pay[place] = card
    return replace(draft, pay=tuple(pay), slot=(place + 1) % len(pay) + 1)


def _pay_another(draft: Draft, view: View, row: int) -> Draft:
    """Take back the card in `row`, pay the next least useful kind there, and mark that row."""
    kinds, pay = list(dict.fromkeys(by_use(view, draft.row))), list(draft.pay)
    at = kinds.index(pay[row - 1]) + 1 if pay[row - 1] in kinds else 0
    spare = [card for card in kinds[at:] + kinds[:at] if card in draft.left_of(view.hand)]
    pay[row - 1] = next(iter(spare), pay[row - 1])
    return replace(draft, pay=tuple(pay), slot=row)


def sets_to_add(draft: Draft, hand: Cards) -> list[Set]:
    """A starting set for each item that the draft does not use yet, with Santas only if needed."""
    left, found = draft.left_of(hand), []
    for item in ITEMS:
        held = left.count(item)
        cards = max((size for size in SET_SIZES if size <= held), default=held)
        santas = max(SMALLEST_SET - cards, 0)
        if santas <= left.count(SANTA) and all(each.item != item for each in draft.sets):
            found.append(Set(item, cards, santas))
    return found


def _toggle_set(draft: Draft, hand: Cards, item: str) -> Draft:
    others = tuple(each for each in draft.sets if each.item != item)
    if others != draft.sets:
        return Draft(sets=others)
    added = [each for each in sets_to_add(draft, hand) if each.item == item]
    return Draft(sets=(*others, *added)) if added else draft


def _add_santa(draft: Draft, hand: Cards) -> Draft:
    if draft.sets:
        return _step(draft, draft.sets[-1].item, 0, 1)
    wanting = [each for each in sets_to_add(draft, hand) if each.santas]
    return Draft(sets=(min(wanting, key=lambda each: each.santas),)) if wanting else draft


def _step(draft: Draft, item: str, cards: int, santas: int) -> Draft:
    sets = [
        Set(item, max(each.cards + cards, 0), max(each.santas + santas, 0))
        if each.item == item
        else each
        for each in draft.sets
    ]
    return replace(draft, sets=tuple(each for each in sets if each.size))
