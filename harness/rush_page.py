"""What a page of Christmas Rush holds, read from its frames as a browser would."""

import json
import re
from itertools import count

from games.bots.rush import spare_card
from games.rules.rush import SPECIALS, is_four

PING = re.compile(r'<i data-ping="(\w+)">')
STATE = re.compile(r'data-phase="(\w+)" data-deal="(\d+)" data-role="(\w+)" data-host="(\d?)"')
SLOT = re.compile(r'<span id="slot-(\d)"><span class="(?:card-slot|[^>]*data-card="(\w+)")')
TURN = re.compile(r'data-turn="(\d+)"')
TIP = re.compile(r'data-tip="([\w-]*)"')


class RushPage:
    def __init__(self):
        self.numbers = count()
        self.phase = self.role = self.tip = None
        self.is_host = False
        self.deal = self.turn = 0
        self.slots = [None] * 4

    def read(self, frame):
        """Take in a frame, and return the answers to its pings."""
        if state := STATE.findall(frame):
            self.phase, deal, self.role, host = state[-1]
            self.deal, self.is_host = int(deal), bool(host)
        for slot, card in SLOT.findall(frame):
            self.slots[int(slot)] = card or None
        if turn := TURN.findall(frame):
            self.turn = int(turn[-1])
        if tip := TIP.findall(frame):
            self.tip = tip[-1]
        return PING.findall(frame)

    def message(self, do, **fields):
        return json.dumps({"n": next(self.numbers), "do": do, **fields})

    @property
    def can_pass(self):
        return self.phase == "passing" and all(self.slots) and self.tip not in ("coal", "words")

    @property
    def has_four(self):
        return self.can_pass and is_four(tuple(self.slots))

    def passing(self, slot=None):
        """The fields of a good pass: by default, of the card that is needed least."""
        if slot is None:
            turned = self.slots[self.turn % 4 :] + self.slots[: self.turn % 4]
            card = spare_card(tuple(turned))
            if self.turn % 80 >= 77:  # someone else must be collecting the same number
                card = max(turned, key=turned.count)
            slot = self.slots.index(card)
        say = {"say": self.slots[slot]} if self.slots[slot] in SPECIALS else {}
        return {"deal": self.deal, "turn": self.turn, "slot": slot, **say}
