"""Whether a move of Christmas Tree is allowed."""

from collections import Counter

from games.rules.errors import IllegalMoveError
from games.rules.errors import gettext_noop as _
from games.rules.tree.cards import SANTA, SMALLEST_SET, Cards, must_skip
from games.rules.tree.moves import Move, Resign, Score, Take
from games.rules.tree.position import Position


def check(position: Position, move: Move) -> None:
    if position.over:
        raise IllegalMoveError(_("the game is over"))
    if move.seat not in position.playing:
        raise IllegalMoveError(_("seat %(seat)s is not in the game"), seat=move.seat)
    if isinstance(move, Resign):
        return
    if move.seat != position.turn:
        raise IllegalMoveError(_("it is another player's turn"))
    hand = position.hands[move.seat]
    if isinstance(move, Take):
        check_take(hand, position.rows, move)
    elif isinstance(move, Score):
        check_score(hand, move)
    elif not must_skip(hand, position.rows):
        raise IllegalMoveError(_("only a player who can neither take nor score may skip"))


def check_take(hand: Cards, rows: tuple[Cards, ...], move: Take) -> None:
    if not 1 <= move.row <= len(rows):
        raise IllegalMoveError(_("there is no row %(row)s"), row=move.row)
    if not rows[move.row - 1]:
        raise IllegalMoveError(_("row %(row)s is empty"), row=move.row)
    if len(move.pay) != move.row - 1:
        raise IllegalMoveError(_("row %(row)s costs one card for each row above it"), row=move.row)
    if Counter(move.pay) - Counter(hand):
        raise IllegalMoveError(_("the cards to pay are not all in the hand"))


def check_score(hand: Cards, move: Score) -> None:
    if not move.sets:
        raise IllegalMoveError(_("scoring takes at least one set"))
    if len({played.item for played in move.sets}) < len(move.sets):
        raise IllegalMoveError(_("each set must be of a different item"))
    if any(played.size < SMALLEST_SET for played in move.sets):
        raise IllegalMoveError(_("a set needs three or more cards"))
    if any(played.cards > hand.count(played.item) for played in move.sets):
        raise IllegalMoveError(_("the cards of a set are not all in the hand"))
    if sum(played.santas for played in move.sets) > hand.count(SANTA):
        raise IllegalMoveError(_("the sets use more Santas than the hand holds"))
