"""What a move of Christmas Rush does."""

from dataclasses import replace

from games.rules.errors import IllegalMoveError
from games.rules.errors import gettext_noop as _
from games.rules.rush.cards import FULL_HAND, SING, WORDS, in_order, is_four
from games.rules.rush.moves import Grab, Move, Out, Pass, Redeal, Timeout
from games.rules.rush.position import Position, deal, left_of


def apply(position: Position, move: Move) -> Position:
    """The position after `move`; one that ends a hand deals the next. Raises IllegalMoveError."""
    if position.over:
        raise IllegalMoveError(_("the game is over"))
    if isinstance(move, Redeal):
        return _deal_again(position, position.dealer)
    if not 0 <= move.seat < len(position.lives) or not position.lives[move.seat]:
        raise IllegalMoveError(_("seat %(seat)s is not in the game"), seat=move.seat)
    match move:
        case Pass():
            return _pass(position, move)
        case Grab():
            return _grab(position, move.seat)
        case Timeout():
            if not position.rushing or move.seat in position.tokens:
                raise IllegalMoveError(_("only a player without a token in a rush can time out"))
            return _finish_hand(position, position.tokens, move.seat)
        case Out():
            return _pass_the_deal(_lose_lives(position, move.seat, position.lives[move.seat]))


def _check_pass(position: Position, move: Pass) -> None:
    hand = position.hands[move.seat]
    if position.rushing:
        raise IllegalMoveError(_("nobody passes during a rush"))
    if len(hand) < FULL_HAND:
        raise IllegalMoveError(_("only a player who holds four cards may pass"))
    if move.card not in hand:
        raise IllegalMoveError(_("that card is not in the hand"))
    if move.card in WORDS and move.say != WORDS[move.card]:
        raise IllegalMoveError(_('passing that card takes "%(words)s"'), words=WORDS[move.card])
    if move.card == SING and not (move.say or "").strip():
        raise IllegalMoveError(_("passing the sing card takes a song"))


def _pass(position: Position, move: Pass) -> Position:
    _check_pass(position, move)
    hands, piles = list(position.hands), list(position.piles)
    draw, discard = position.draw, position.discard
    at = hands[move.seat].index(move.card)
    hands[move.seat] = hands[move.seat][:at] + hands[move.seat][at + 1 :]
    left = left_of(move.seat, position.lives)
    if left == position.dealer:
        discard = (move.card, *discard)
    else:
        piles[left] += (move.card,)

    for seat in (move.seat, left):
        if len(hands[seat]) == FULL_HAND:
            continue
        if seat == position.dealer:
            if not draw:
                draw, discard = discard, ()
            picked, draw = draw[:1], draw[1:]
        else:
            picked, piles[seat] = piles[seat][:1], piles[seat][1:]
        hands[seat] = in_order(hands[seat] + picked)
    return replace(position, hands=tuple(hands), piles=tuple(piles), draw=draw, discard=discard)


def _grab(position: Position, seat: int) -> Position:
    if seat in position.tokens:
        raise IllegalMoveError(_("a player may grab only one token"))
    if not position.rushing and not is_four(position.hands[seat]):
        raise IllegalMoveError(_("the first grab takes four identical cards"))
    tokens = (*position.tokens, seat)
    without = [other for other in position.playing if other not in tokens]
    if len(without) == 1:
        return _finish_hand(position, tokens, without[0])
    return replace(position, tokens=tokens)


def _finish_hand(position: Position, tokens: tuple[int, ...], loser: int) -> Position:
    if position.score:
        return _pass_the_deal(replace(position, score=position.score.after_hand(tokens)))
    return _pass_the_deal(_lose_lives(position, loser, 1))


def _lose_lives(position: Position, loser: int, lost: int) -> Position:
    lives = tuple(n - lost if seat == loser else n for seat, n in enumerate(position.lives))
    out = position.out if lives[loser] else (*position.out, loser)
    return replace(position, lives=lives, out=out)


def _pass_the_deal(position: Position) -> Position:
    if position.over:
        return position
    return _deal_again(position, left_of(position.dealer, position.lives))


def _deal_again(position: Position, dealer: int) -> Position:
    dealt = deal(position.seed, position.shuffles, position.lives, position.out, dealer)
    return replace(dealt, score=position.score)
