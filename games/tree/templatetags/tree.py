"""Laying out rows and hands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django import template

from games.rules.tree import ROW_SIZES, Cards, View
from games.rules.tree.cards import rows_in_reach
from games.tree import wording
from games.tree.actions import BUTTONS, Button
from games.tree.choosing import HandStack, hand_stacks
from games.tree.drafts import Draft

register = template.Library()
register.filter("in_words", wording.cards_in_words)
register.filter("in_pictures", wording.cards_in_pictures)
register.filter("day_and_time", wording.day_and_time)
register.filter("counted", wording.counted)


class Stack(NamedTuple):
    card: str
    size: int


class LaidRow(NamedTuple):
    number: int
    price: int
    cards: Cards
    stacks: tuple[Stack, ...]
    in_reach: bool
    chosen: bool
    paid: str | None  # None if nothing is owed to this row, and "" until it is paid


@register.simple_tag
def lay_out_rows(
    rows: Sequence[Cards], hand: Cards | None = None, draft: Draft | None = None
) -> list[LaidRow]:
    draft, in_reach = draft or Draft(), rows_in_reach(hand or (), tuple(rows))
    found = []
    for number, cards in enumerate(rows, 1):
        # Like cards are stacked once a row would spoil the tree's shape, or not fit a phone.
        fits = len(cards) <= min(ROW_SIZES[number - 1] + 2, ROW_SIZES[-1])
        laid = tuple([Stack(card, 1) for card in cards] if fits else stacks(cards))
        paid = draft.pay[number - 1] if number < draft.row else None
        found.append(
            LaidRow(number, number - 1, cards, laid, number in in_reach, number == draft.row, paid)
        )
    return found


@register.simple_tag
def stacks(cards: Cards, left: Cards | None = None) -> list[Stack]:
    """A stack for each kind in `cards`. One with none `left` stays, so the others do not shift."""
    counts = Counter(cards if left is None else left)
    return [Stack(card, counts[card]) for card in dict.fromkeys(cards)]


@register.simple_tag
def lay_out_hand(view: View, draft: Draft | None = None) -> list[HandStack]:
    return hand_stacks(view, draft or Draft())


@register.simple_tag
def action_button(name: str) -> Button:
    return BUTTONS[name]


@register.filter
def cards(names: str) -> Cards:
    """For pictures in the rules: `"bell bell santa"|cards`."""
    return tuple(names.split())


@register.filter
def rows(names: str) -> tuple[Cards, ...]:
    return tuple(cards(row) for row in names.split("/"))
