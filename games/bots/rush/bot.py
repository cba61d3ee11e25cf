"""A Rush bot that pauses like a person, makes mistakes, and can switch the number it collects."""

from dataclasses import dataclass
from random import Random

from games.bots.rush.cards import CAROLS, spare_card, words_for
from games.rules.rush import SPECIALS, WORDS, Cards, Grab, Pass, View, is_four

PATIENCE = (10, 30)  # passes with no progress before a number is given up
WORDS_SECONDS = 0.6
EARLY_GRABS = 0.03  # as a share of all slips


@dataclass(frozen=True)
class Speed:
    pass_seconds: float  # both times are medians
    reaction_ms: int
    slips: float  # the chance of a mistake on each pass
    spread: float = 0.25


SPEEDS = {
    "gentle": Speed(1.7, 1400, 0.08),
    "steady": Speed(1.1, 800, 0.04),
    "quick": Speed(0.65, 450, 0.02),
}
MATCHED = "matched"  # the level whose speed follows a person's
UNKNOWN_MS = 1000  # stands for the reaction of someone who has not raced yet
MATCHED_MS = (300, 3000)  # the least and the most; a race is over after five seconds
SLOWER = (1.4, 1.2, 1.0)  # each matched bot's reaction, as a multiple of the person's


def matched_speed(person_ms: int, nth: int) -> Speed:
    """The speed of a table's `nth` matched bot, from 0. It passes and slips much as in `SPEEDS`."""
    ms = round(min(max(person_ms, MATCHED_MS[0]), MATCHED_MS[1]) * SLOWER[nth % len(SLOWER)])
    return Speed(pass_seconds=min(0.2 + ms / 900, 3), reaction_ms=ms, slips=min(ms / 18000, 0.1))


class Bot:
    def __init__(self, speed: Speed, random: Random) -> None:
        self.speed, self.random = speed, random
        self.progress: tuple[int, str | None, int] | None = None  # deal, number, copies held
        self.patience = 0
        self.given_up: str | None = None

    def pause(self, view: View) -> float:
        """Seconds until it acts on this hand."""
        speaking = WORDS_SECONDS if any(card in SPECIALS for card in view.hand) else 0
        return self._vary(self.speed.pass_seconds) + speaking

    def reaction_ms(self) -> int:
        return round(self._vary(self.speed.reaction_ms))

    def choose(self, view: View, may_grab_early: bool) -> Pass | Grab:
        """Choose a move with a full hand. A slip is a wrong card, wrong words or an early grab."""
        assert view.seat is not None
        if is_four(view.hand):
            return Grab(view.seat)
        card = self._least_wanted(view.deal, view.hand)
        if self.random.random() < self.speed.slips:
            if may_grab_early and self.random.random() < EARLY_GRABS:
                return Grab(view.seat)
            if card in WORDS:
                return Pass(view.seat, card, self.random.choice(list(WORDS.values())))
            card = self.random.choice(view.hand)
        return Pass(view.seat, card, words_for(card, self.random.randrange(len(CAROLS))))

    def _least_wanted(self, deal: int, hand: Cards) -> str:
        if self.given_up not in hand or (self.progress and self.progress[0] != deal):
            self.given_up = None
        numbers = [card for card in hand if card not in SPECIALS and card != self.given_up]
        kept = self.progress and self.progress[1]
        wanted = max(numbers, key=lambda card: (hand.count(card), card == kept), default=None)
        progress = (deal, wanted, hand.count(wanted))
        if progress != self.progress:
            self.progress, self.patience = progress, self.random.randint(*PATIENCE)
        self.patience -= 1
        if self.patience < 0:
            self.given_up = wanted
        others = [card for card in hand if card != wanted or card == self.given_up]
        self.random.shuffle(others)
        return spare_card(tuple(others), self.given_up)

    def _vary(self, median: float) -> float:
        return median * self.random.lognormvariate(0, self.speed.spread)
