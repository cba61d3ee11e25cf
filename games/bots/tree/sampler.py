"""Sampling "worlds": guesses at the hidden cards that agree with every public move."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from games.bots.tree.history import History
from games.bots.tree.packed import ONE, pack
from games.bots.tree.simulation import Simulation, shuffler
from games.rules.tree import DECK, View
from games.rules.tree.cards import in_order
from games.rules.tree.tracker import proven

Place = tuple[int, int]  # a pile, and a card in it

WORLDS_PER_DEAL = 24  # swaps alone may not reach every fitting deal, so we also deal afresh
ATTEMPTS = 40
REPAIR_STEPS = 3000
SETBACK = 0.04  # how often a repair accepts a worse fit, to get out of a dead end


def worlds(view: View, random: Random) -> Iterator[Simulation]:
    """Yield endless sampled games that are consistent with `view`, which must not be over."""
    history = History(view)
    deal = _fitting_deal(history, random, ATTEMPTS) if history.explains_the_view else None
    while deal is None:
        yield _table(view, *_deal_loosely(view, random), random)
    while True:
        for _ in range(WORLDS_PER_DEAL):
            deal.mix()
            yield _table(view, *deal.hidden_cards(), random)
        deal = _fitting_deal(history, random, 1) or deal


def _fitting_deal(history: History, random: Random, attempts: int) -> "_Deal | None":
    deals = (_Deal(history, random) for _ in range(attempts))
    return next((deal for deal in deals if deal.repair()), None)


def _table(view: View, hands: dict[int, int], draw: list[int], random: Random) -> Simulation:
    random.shuffle(draw)
    own = pack(view.hand)
    every = [hands.get(seat, own) for seat in range(len(view.vp))]
    return Simulation.of(view, every, draw, shuffler(random.random()))


class _Deal:
    """The unseen cards of each pile, dealt to the batches drawn from it and improved by swaps."""

    def __init__(self, history: History, random: Random) -> None:
        self.history, self.random = history, random
        self.piles = [[ONE[card] for card in in_order(pile.elements())] for pile in history.piles]
        # For each place in each pile, who drew its card and in which batch.
        self.drawn_by: list[list[tuple[int, int]]] = [[] for _ in self.piles]
        self.batches = [[0] * len(holder.batches) for holder in history.holders]
        for pile in self.piles:
            random.shuffle(pile)
        self.places: list[Place] = []
        self.places_of: list[list[Place]] = [[] for _ in history.holders]  # oldest first
        for who, holder in enumerate(history.holders):
            for when, batch in enumerate(holder.batches):
                for pile_number in batch.piles:
                    place = len(self.drawn_by[pile_number])
                    self.batches[who][when] += self.piles[pile_number][place]
                    self.drawn_by[pile_number].append((who, when))
                    self.places.append((pile_number, place))
                    self.places_of[who].append((pile_number, place))
        self.misfits = [self._misfit(who) for who in range(len(self.batches))]

    def repair(self) -> bool:
        for _ in range(REPAIR_STEPS):
            if not any(self.misfits):
                return True
            self._try_swap(self._suspect(), tolerance=int(self.random.random() < SETBACK))
        return False

    def mix(self) -> None:
        for _ in range(len(self.places) + 4):
            self._try_swap(self.random.choice(self.places), tolerance=0)

    def hidden_cards(self) -> tuple[dict[int, int], list[int]]:
        hands = {
            holder.seat: holder.hand(sum(batches))
            for holder, batches in zip(self.history.holders, self.batches, strict=True)
            if holder.seat is not None
        }
        return hands, self.piles[-1][len(self.drawn_by[-1]) :]

    def _suspect(self) -> Place:
        """A card that may be to blame for a broken limit, more likely a recent one."""
        who = self.random.choice([who for who, off in enumerate(self.misfits) if off])
        broken, cards, count = [], 0, 0
        for batch, drawn in zip(self.history.holders[who].batches, self.batches[who], strict=True):
            cards, count = cards + drawn, count + len(batch.piles)
            if batch.misfit(cards):
                broken.append(count)
        return self.places_of[who][int(self.random.choice(broken) * self.random.random() ** 0.5)]

    def _try_swap(self, place: Place, tolerance: int) -> None:
        number, one = place
        pile, drawn_by = self.piles[number], self.drawn_by[number]
        other = int(self.random.random() * len(pile))
        change = pile[other] - pile[one]
        if not change:
            return
        changes = [(*drawn_by[one], change)]
        if other < len(drawn_by):
            changes.append((*drawn_by[other], -change))
        misfits = self.misfits[:]
        for who, when, by in changes:
            self.batches[who][when] += by
        for who, _, _ in changes:
            misfits[who] = self._misfit(who)
        if sum(misfits) <= sum(self.misfits) + tolerance:
            pile[one], pile[other], self.misfits = pile[other], pile[one], misfits
        else:
            for who, when, by in changes:
                self.batches[who][when] -= by

    def _misfit(self, who: int) -> int:
        off = cards = 0
        for batch, drawn in zip(self.history.holders[who].batches, self.batches[who], strict=True):
            cards += drawn
            off += batch.misfit(cards)
        return off


def _deal_loosely(view: View, random: Random) -> tuple[dict[int, int], list[int]]:
    """Deal the unseen cards at random, keeping the proven ones. For when no history fits."""
    known = {seat: cards for seat, cards in enumerate(proven(view)) if seat != view.seat}
    seen = sum((*view.rows, *view.kept, *known.values()), view.hand + view.discard)
    unseen = [ONE[card] for card in (Counter(DECK) - Counter(seen)).elements()]
    random.shuffle(unseen)
    hands = {}
    for seat, cards in known.items():
        count = max(0, view.hand_sizes[seat] - len(cards))
        hands[seat], unseen = pack(cards) + sum(unseen[:count]), unseen[count:]
    return hands, unseen[: view.draw]
