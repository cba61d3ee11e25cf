"""What the public moves say about the cards that a viewer has not seen.

Every draw pile has known contents: the deck, and later the discards that were reshuffled. So each
unseen card came from a known pile, and what its holder did afterwards limits what it can be.
"""

from collections import Counter
from dataclasses import dataclass, field

from games.bots.tree.packed import ITEM_SHIFTS, SANTAS, SHIFT, pack
from games.rules.tree import CARDS, DECK, SANTA, Cards, Event, Resign, Score, Skip, Take, View
from games.rules.tree.cards import SMALLEST_SET, STARTING_HAND


@dataclass
class Batch:
    """Unseen cards drawn together. The limits apply to them plus the holder's earlier batches."""

    piles: list[int]  # for each card, the pile that it came from
    least: dict[str, int] = field(default_factory=dict)
    most: dict[str, int] = field(default_factory=dict)
    skips: list[Counter[str]] = field(default_factory=list)  # the public cards at each skip

    def misfit(self, cards: int) -> int:
        """By how many cards the packed `cards` violate the limits. Zero means that they fit."""
        off = 0
        for card, least in self.least.items():
            if (short := least - (cards >> SHIFT[card] & 15)) > 0:
                off += short
        for card, most in self.most.items():
            if (over := (cards >> SHIFT[card] & 15) - most) > 0:
                off += over
        for public in self.skips:
            santas = (cards >> SANTAS) + public[SANTA]
            for item, shift in zip(CARDS, ITEM_SHIFTS, strict=False):
                off += max(0, (cards >> shift & 15) + public[item] + santas - SMALLEST_SET + 1)
        return off


@dataclass
class Holder:
    """A rival's hand: its unseen batches, plus cards seen to enter it, less those seen to leave."""

    seat: int | None  # None for seen cards drawn across a reshuffle, so from unknown piles
    batches: list[Batch] = field(default_factory=list)
    public: Counter[str] = field(default_factory=Counter)

    def holds(self, card: str, least: int, most: int | None = None) -> None:
        batch, seen = self.batches[-1], self.public[card]
        if least - seen > batch.least.get(card, 0):
            batch.least[card] = least - seen
        if most is not None:
            batch.most[card] = min(most - seen, batch.most.get(card, len(DECK)))

    def gives(self, cards: Cards) -> None:
        self.public.subtract(cards)
        for card in cards:
            self.holds(card, 0)

    def hand(self, unseen: int) -> int:
        return unseen + sum(count << SHIFT[card] for card, count in self.public.items())


class History:
    def __init__(self, view: View) -> None:
        self.view = view
        self.piles = [Counter(DECK)]  # the cards of each pile that were not seen to leave it
        self.hands = {seat: Holder(seat) for seat in range(len(view.vp)) if seat != view.seat}
        self.holders = list(self.hands.values())
        self._left = len(DECK)
        self._discard: Counter[str] = Counter()

        self._draw_seen(self._seen_at_the_deal())
        for holder in self.hands.values():
            holder.batches.append(Batch(self._draw(STARTING_HAND)))
        for event, reward in zip(view.log, view.rewards, strict=True):
            self._follow(event, reward)

    @property
    def explains_the_view(self) -> bool:
        """Whether the log leads from a deal to this view. False for a lesson's set-up position."""
        view = self.view
        return (
            self._left == view.draw
            and pack(self._discard.elements()) == pack(view.discard)
            and all(count >= 0 for pile in self.piles for count in pile.values())
            and all(
                sum(len(batch.piles) for batch in holder.batches) + holder.public.total()
                == view.hand_sizes[seat]
                for seat, holder in self.hands.items()
            )
        )

    def _seen_at_the_deal(self) -> Cards:
        """The opening rows and the viewer's opening hand, found by undoing every move."""
        view = self.view
        cards = Counter(view.hand + sum(view.rows, ()))
        for event, reward in zip(view.log, view.rewards, strict=True):
            move = event.move
            cards.subtract(sum(event.filled, reward))
            cards.update({loss.card: loss.count for loss in event.losses if loss.seat == view.seat})
            if isinstance(move, Take) and move.seat != view.seat:
                cards.update(event.taken)
                cards.subtract(move.pay)
            elif isinstance(move, Score) and move.seat == view.seat:
                cards.update(card for each in move.sets for card in each.played)
        return tuple(cards.elements())

    def _follow(self, event: Event, reward: Cards) -> None:
        move = event.move
        for each in move.sets if isinstance(move, Score) else ():
            self._discard.update(each.played[each.vp :])
        lost = Counter({(loss.seat, loss.card): loss.count for loss in event.losses})
        for seat, holder in self.hands.items():
            if seat == move.seat:
                _own_move(holder, event)
            elif isinstance(move, Score):
                for each in move.sets:
                    half = lost[seat, each.item]
                    holder.holds(each.item, 2 * half, 2 * half + 1)
                    holder.public[each.item] -= half
        for loss in event.losses:
            self._discard[loss.card] += loss.count

        if move.seat == self.view.seat:
            self._draw_seen(reward)
        elif event.drew:
            self.hands[move.seat].batches.append(Batch(self._draw(event.drew)))
        for cards in event.filled:
            self._draw_seen(cards)

    def _draw(self, count: int) -> list[int]:
        piles = []
        for _ in range(count):
            if not self._left:
                self._left = self._discard.total()
                self.piles.append(self._discard)
                self._discard = Counter()
            self._left -= 1
            piles.append(len(self.piles) - 1)
        return piles

    def _draw_seen(self, cards: Cards) -> None:
        piles = self._draw(len(cards))
        if len(set(piles)) == 1:
            self.piles[piles[0]].subtract(cards)
        elif piles:
            self.holders.append(Holder(None, [Batch(piles, least=Counter(cards))]))


def _own_move(holder: Holder, event: Event) -> None:
    move = event.move
    if isinstance(move, Take):
        holder.gives(move.pay)
        holder.public.update(event.taken)
    elif isinstance(move, Score):
        holder.gives(tuple(card for each in move.sets for card in each.played))
    elif isinstance(move, Resign):
        holder.gives(tuple(loss.card for loss in event.losses for _ in range(loss.count)))
    elif isinstance(move, Skip):
        holder.batches[-1].skips.append(holder.public.copy())
