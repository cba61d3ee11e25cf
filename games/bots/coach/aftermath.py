"""The effects of a play up to its player's next turn, over many sampled deals ("worlds")."""

from collections import Counter

from games.bots.tree.packed import NAME, Play, size, unpack
from games.bots.tree.reindeer import worth
from games.bots.tree.simulation import Simulation, score, take
from games.bots.tree.value import greedy_play, weights_for


class Aftermath:
    def __init__(self, tables: list[Simulation], play: Play) -> None:
        first = tables[0]
        self.seat = seat = first.turn
        self.pay, self.sets = play
        self.row = 0 if self.pay is None else len(self.pay) + 1
        self.paid = [NAME[card] for card in self.pay or ()]

        hands = first.hands[:]
        self.vp = score(hands, seat, self.sets)[0]
        if self.pay is not None:
            hands[seat] += take(first.rows[:], self.pay)
        self.hand = hands[seat]  # without the cards drawn for scoring, which are luck
        self.held = Counter(unpack(self.hand))
        self.total = first.vp[seat] + self.vp
        self.ends = first.owed is None and self.total >= first.target

        # The counts below are totals over all the worlds.
        self.worlds = len(tables)
        self.raided: Counter[tuple[int, str]] = Counter()  # cards that a rival lost to the play
        self.lost: Counter[tuple[int, str]] = Counter()  # cards lost to a rival's score
        self.taken: Counter[tuple[int, int]] = Counter()  # times that a rival took a row
        self.gained: Counter[int] = Counter()  # the worth that a rival's take added
        self.ended_by: Counter[int] = Counter()  # times that a rival began the last round and won
        self.won_by: Counter[int] = Counter()
        self.drew = 0
        for table in tables:
            self._follow(table.copy(), play)

    def _follow(self, table: Simulation, play: Play) -> None:
        seat, weights, before = self.seat, weights_for(len(table.rivals)), table.hands[:]
        table.play(play)
        self.drew += size(table.hands[seat] - self.hand)
        for rival in table.rivals[seat]:
            self.raided.update((rival, card) for card in unpack(before[rival] - table.hands[rival]))

        ender, refilled = None, {self.row}
        while not table.over and (table.turn != seat or table.owed is not None):
            mover, before, open_ended = table.turn, table.hands[:], table.owed is None
            _, answer = greedy_play(table, weights)
            table.play(answer)
            if open_ended and table.owed is not None:
                ender = mover
            if mover == seat:
                continue
            self.lost.update((mover, card) for card in unpack(before[seat] - table.hands[seat]))
            if (pay := answer[0]) is not None:
                self.gained[mover] += worth(table.hands[mover]) - worth(before[mover])
                self.taken[mover, len(pay) + 1] += len(pay) + 1 not in refilled
                refilled.add(len(pay) + 1)
        if table.over:
            self.won_by[table.winner] += 1
            self.ended_by[table.winner] += table.winner == ender
