"""What a move of Christmas Tree does."""

from collections import Counter
from dataclasses import replace

from games.rules.shuffle import shuffle
from games.rules.tree.cards import CARDS, QUIET_ROUNDS, ROW_SIZES, Cards, in_order
from games.rules.tree.legal import check
from games.rules.tree.moves import Move, Resign, Score, Take
from games.rules.tree.position import Event, Loss, Position


def apply(position: Position, move: Move) -> Position:
    """The position after `move`. Raises IllegalMoveError."""
    check(position, move)
    if isinstance(move, Resign):
        return _resign(position, move)

    table = _Table(position)
    event = Event(move)
    reward: Cards = ()
    if isinstance(move, Take):
        event = replace(event, taken=table.take(move))
    elif isinstance(move, Score):
        losses = table.score(move)
        reward = table.draw_cards(sum(loss.count for loss in losses))
        table.hands[move.seat] += reward
        event = replace(event, losses=losses, drew=len(reward))
    filled = table.fill_rows()
    after = table.position()

    last_round = position.owed is None and after.vp[move.seat] >= position.target
    owed = frozenset(position.playing) if last_round else position.owed
    quiet = not isinstance(move, Score) and not after.draw and not after.discard
    reshuffled = after.shuffles > position.shuffles
    event = replace(event, filled=filled, reshuffled=reshuffled, began_last_round=last_round)
    after = replace(after, owed=owed, quiet=position.quiet + 1 if quiet else 0)
    return _move_on(after, event, reward)


def _resign(position: Position, move: Resign) -> Position:
    table = _Table(position)
    held = Counter(position.hands[move.seat])
    losses = tuple(table.lose(move.seat, card, count) for card, count in held.items())
    after = replace(table.position(), resigned=(*position.resigned, move.seat))
    return _move_on(after, Event(move, losses=losses), ())


def _move_on(position: Position, event: Event, reward: Cards) -> Position:
    """Log the move, then pass the turn to the next player or end the game."""
    seat, seats, playing = event.move.seat, len(position.hands), position.playing
    owed = None if position.owed is None else position.owed - {seat}
    turn = position.turn
    if len(playing) == 1 or owed == frozenset() or position.quiet >= QUIET_ROUNDS * seats:
        turn = None
    elif turn == seat:
        turn = min(playing, key=lambda other: (other - seat - 1) % seats)
    log, rewards = (*position.log, event), (*position.rewards, reward)
    return replace(position, turn=turn, owed=owed, log=log, rewards=rewards)


class _Table:
    """A mutable copy of a position's cards, used while one move is applied."""

    def __init__(self, before: Position) -> None:
        self.before = before
        self.hands = [list(hand) for hand in before.hands]
        self.rows = [list(row) for row in before.rows]
        self.kept = list(before.kept)
        self.draw = list(before.draw)
        self.discard = list(before.discard)
        self.shuffles = before.shuffles

    def take(self, move: Take) -> Cards:
        hand = self.hands[move.seat]
        for row, card in zip(self.rows, move.pay, strict=False):
            hand.remove(card)
            row.append(card)
        taken = tuple(self.rows[move.row - 1])
        self.rows[move.row - 1] = []
        hand += taken
        return taken

    def score(self, move: Score) -> tuple[Loss, ...]:
        losses = []
        for each in move.sets:
            for card in each.played:
                self.hands[move.seat].remove(card)
            self.kept[move.seat] += each.played[: each.vp]
            self.discard += each.played[each.vp :]
            for seat, hand in enumerate(self.hands):
                if seat != move.seat and (half := hand.count(each.item) // 2):
                    losses.append(self.lose(seat, each.item, half))
        return tuple(losses)

    def lose(self, seat: int, card: str, count: int) -> Loss:
        for _ in range(count):
            self.hands[seat].remove(card)
            self.discard.append(card)
        return Loss(seat, card, count)

    def draw_cards(self, count: int) -> Cards:
        drawn: list[str] = []
        while len(drawn) < count and (self.draw or self.discard):
            if not self.draw:
                self.draw = list(shuffle(self.discard, CARDS, self.before.seed, self.shuffles))
                self.discard = []
                self.shuffles += 1
            drawn.append(self.draw.pop(0))
        return in_order(drawn)

    def fill_rows(self) -> tuple[Cards, ...]:
        filled = []
        for row, size in zip(self.rows, ROW_SIZES, strict=True):
            cards = self.draw_cards(size - len(row))
            row += cards
            filled.append(cards)
        return tuple(filled)

    def position(self) -> Position:
        return replace(
            self.before,
            hands=tuple(in_order(hand) for hand in self.hands),
            rows=tuple(in_order(row) for row in self.rows),
            kept=tuple(self.kept),
            draw=tuple(self.draw),
            discard=in_order(self.discard),
            shuffles=self.shuffles,
        )
