"""The cards that public moves prove each player to hold."""

from games.rules.tree.cards import CARDS, Cards
from games.rules.tree.moves import Resign, Score, Take
from games.rules.tree.views import View


def proven(view: View) -> tuple[Cards, ...]:
    """For each seat, the part of its hand that anyone who watched could name."""
    known = [dict.fromkeys(CARDS, 0) for _ in view.hand_sizes]
    for event in view.log:
        move = event.move
        if isinstance(move, Take):
            _give_up(known[move.seat], move.pay)
            for card in event.taken:
                known[move.seat][card] += 1
        elif isinstance(move, Score):
            for each in move.sets:
                _give_up(known[move.seat], each.played)
            for loss in event.losses:
                # Whoever discards half, rounded down, keeps at least as many.
                held = known[loss.seat]
                held[loss.card] = max(held[loss.card] - loss.count, loss.count)
        elif isinstance(move, Resign):
            known[move.seat] = dict.fromkeys(CARDS, 0)
    return tuple(tuple([card for card in CARDS for _ in range(held[card])]) for held in known)


def _give_up(held: dict[str, int], cards: Cards) -> None:
    """Remove `cards` from the known ones, ignoring any that were not known to be held."""
    for card in cards:
        if held[card]:
            held[card] -= 1
