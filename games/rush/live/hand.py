"""One hand in play: its moves so far, and where each player's cards lie."""

from games.rules.contract import Rules
from games.rules.fields import Json
from games.rules.rush import RULES, Move, Pass, Position, left_of
from games.rules.rush.cards import FULL_HAND


class Hand:
    def __init__(self, position: Position, rules: Rules[Position, Move] = RULES) -> None:
        self.position, self.rules = position, rules
        self.deal = position.shuffles
        self.moves: list[Json] = []
        # The rules sort a hand. On a phone each card keeps its place, and a new one fills the gap.
        self.slots: list[list[str | None]] = [list(cards) for cards in position.hands]
        self.turns = [0] * len(self.slots)
        self.able_since = [0.0] * len(self.slots)  # the time since which each seat could pass
        self.passed_at = 0.0
        self.played = 0.0  # seconds of play before the last pause
        self.resumed_at: float | None = None

    def run(self, now: float) -> None:
        self.resumed_at = self.passed_at = now
        self.able_since = [now] * len(self.slots)

    def halt(self, now: float) -> None:
        self.played, self.resumed_at = self.age(now), None

    def age(self, now: float) -> float:
        return self.played + (0 if self.resumed_at is None else now - self.resumed_at)

    def is_full(self, seat: int) -> bool:
        return len(self.position.hands[seat]) == FULL_HAND

    def play(self, move: Move, now: float, **extra: object) -> None:
        self.position = self.rules.apply(self.position, move)
        self.moves.append({**move.as_record(), "t": round(self.age(now) * 1000), **extra})

    def pass_card(self, move: Pass, slot: int, now: float, stand_in: bool) -> int:
        """Play a pass and update the slots. Returns the seat on the passer's left."""
        self.play(move, now)
        if stand_in:
            self.moves[-1]["stand_in"] = True
        self.slots[move.seat][slot] = None
        self.turns[move.seat] += 1
        self.passed_at = now
        left = left_of(move.seat, self.position.lives)
        for seat in (move.seat, left):
            slots = self.slots[seat]
            if None in slots and self.is_full(seat):
                cards = self.position.hands[seat]
                picked = next(card for card in cards if cards.count(card) > slots.count(card))
                slots[slots.index(None)] = picked
                self.able_since[seat] = now
        return left
