"""The cards that public moves prove each player to hold."""

from collections import Counter

from games.rules.tree.cards import Cards, in_order
from games.rules.tree.moves import Resign, Score, Take
from games.rules.tree.views import View


def proven(view: View) -> tuple[Cards, ...]:
    """For each seat, the part of its hand that anyone who watched could name."""
    known: list[Counter[str]] = [Counter() for _ in view.hand_sizes]
    for event in view.log:
        move = event.move
        if isinstance(move, Take):
            known[move.seat] = known[move.seat] - Counter(move.pay) + Counter(event.taken)
        elif isinstance(move, Score):
            known[move.seat] -= Counter(card for each in move.sets for card in each.played)
            for loss in event.losses:
                # Whoever discards half, rounded down, keeps at least as many.
                held = known[loss.seat]
                held[loss.card] = max(held[loss.card] - loss.count, loss.count)
        elif isinstance(move, Resign):
            known[move.seat].clear()
    return tuple(in_order(held.elements()) for held in known)
