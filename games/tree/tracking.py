"""The card tracker: what public information proves about each hand."""

from collections import Counter
from itertools import chain

from games.rules.tree import DECK, Cards, View
from games.rules.tree.cards import in_order
from games.rules.tree.tracker import proven


def known_cards(view: View) -> tuple[Cards, ...]:
    """The cards that each seat must hold, deduced from the moves and from counting the deck.

    The viewer's own hand is not used, so that the whole table sees the same.
    """
    known = proven(view)
    unseen = Counter(DECK) - Counter(chain(view.discard, *view.rows, *view.kept, *known))
    found = []
    for cards, size in zip(known, view.hand_sizes, strict=True):
        places_elsewhere = unseen.total() - (size - len(cards))
        forced = Counter({card: count - places_elsewhere for card, count in unseen.items()})
        found.append(in_order(chain(cards, forced.elements())))
    return tuple(found)
