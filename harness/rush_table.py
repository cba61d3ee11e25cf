"""A live table with a clock that is moved by hand, and devices that need no sockets."""

import heapq
from dataclasses import replace
from itertools import count
from random import Random

from games.players.models import AVATARS
from games.rules import rush
from games.rush.live import taps
from games.rush.live.interface import Phase, Roster, Setup
from games.rush.live.table import Table
from games.rush.live.wire import Viewer
from games.tables.sitters import Sitter
from harness.rush_page import RushPage

NAMES = ("Wendy", "Bob", "Poki", "Nan", "Zoë", "小明", "O'Brien", "Nan 2", "Al", "Bea", "Cy", "Di")


class Timer:
    def __init__(self, action):
        self.action = action

    def cancel(self):
        self.action = None


class HandClock:
    def __init__(self):
        self.now, self.queue, self.order = 0.0, [], count()

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        timer = Timer(callback)
        heapq.heappush(self.queue, (self.now + delay, next(self.order), timer))
        return timer

    def freeze(self, seconds):
        """Time passes, and no timer fires: the server is held up."""
        self.now += seconds

    def advance(self, seconds):
        end = self.now + seconds
        while self.queue and self.queue[0][0] <= end + 1e-9:
            due, _, timer = heapq.heappop(self.queue)
            self.now = max(self.now, due)
            if timer.action:
                timer.action()
        self.now = end


class Device(RushPage):
    """Frames reach it at once. Its answers to pings take `round_trip` seconds."""

    def __init__(self, party, who, round_trip=0.0):
        super().__init__()
        self.party, self.round_trip = party, round_trip
        self.frames, self.closed, self.reading = [], None, True
        self.line = taps.connect(party.table, self, who)

    def send(self, frame):
        self.frames.append(frame)
        for word in self.read(frame):
            self.party.clock.call_later(self.round_trip, lambda word=word: self._answer(word))

    def _answer(self, word):
        if self.reading:
            self.tap("pong", say=word)

    def close(self, code):
        self.closed = code

    def tap(self, do, **fields):
        self.line.receive(self.message(do, **fields))

    def pass_card(self, slot=None, **fields):
        self.tap("pass", **{**self.passing(slot), **fields})

    def grab(self, **fields):
        self.tap("grab", **{"deal": self.deal, **fields})

    def saw(self, text):
        return any(text in frame for frame in self.frames)


class Party:
    """`seats` are "" for a person or a bot's level. Player ids are seat numbers plus 100."""

    def __init__(self, seats=3, lives=1, seed="test", hands=None, head_starts=None, **options):
        bots = [""] * seats if isinstance(seats, int) else seats
        sitters = tuple(
            Sitter(n, NAMES[n], list(AVATARS)[n], bot, None if bot else 100 + n)
            for n, bot in enumerate(bots)
        )
        sitters = tuple(
            replace(each, head_start_ms=(head_starts or {}).get(each.number, 0)) for each in sitters
        )
        rules = options.get("rules", rush.RULES)  # for points, `lives` is the number of hands
        self.first = options.pop("position", None) or rules.start(seed, len(bots), lives)
        if hands:
            dealt = [tuple(hand.split()) for hand in hands]
            self.first = replace(self.first, hands=(*dealt, *self.first.hands[len(dealt) :]))
        self.clock, self.hands, self.hosts, self.write_seconds = HandClock(), [], [], 0
        roster = Roster(options.pop("sitters", sitters), host_id=options.pop("host_id", 100))
        self.table = Table(Setup(self.first, roster, **options), self.clock, self, Random(seed))

    def begin(self):
        pass

    def store(self, hand, then):
        self.hands.append(hand)
        self.clock.call_later(self.write_seconds, then)

    def add_late_grab(self, seat, reaction_ms, counted_ms):
        self.hands[-1].reactions_ms[seat] = reaction_ms
        self.hands[-1].moves[-1]["race"][-1] = {"seat": seat, "ms": counted_ms}

    def hold(self, why):
        pass

    def hand_over(self, seat):
        self.hosts.append(seat)

    def hand_back(self):
        self.hosts.append(None)

    @property
    def moves(self):
        return [move for hand in self.hands for move in hand.moves]

    def join(self, seat=None, round_trip=0.0, language="en", screen=False, player_id=None):
        player_id = player_id if seat is None else self.table.sitters[seat].player_id
        device = Device(self, Viewer(seat, player_id, language, screen), round_trip)
        self.wait(round_trip)
        return device

    def start(self, round_trips=None):
        """Every person joins and is ready, and passing begins. Returns their devices."""
        people = [sitter.number for sitter in self.table.sitters if not sitter.bot]
        devices = [self.join(seat, (round_trips or {}).get(seat, 0.0)) for seat in people]
        for device in devices:
            device.tap("ready")
        self.wait(3)
        assert self.table.phase is Phase.PASSING
        return devices

    def wait(self, seconds):
        self.clock.advance(seconds)

    def play_until(self, phase, devices, pace=0.5, seconds=3000):
        """The devices play sensibly, each acting once in `pace` seconds."""
        for _step in range(int(seconds / pace)):
            for device in devices:
                if self.table.phase is phase:
                    return
                if device.has_four or device.phase == "race":
                    device.grab()
                elif device.can_pass:
                    device.pass_card()
            if self.table.phase is phase:
                return
            self.wait(pace)
        raise AssertionError(f"no {phase} in {seconds} seconds")
