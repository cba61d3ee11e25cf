"""Timing a connection's round trip, and noticing that it has stopped reading."""

import secrets
from collections import deque
from statistics import median

INTERVAL = 2.0
FIRST_TRIPS = 3  # the first pings are sent back to back, to measure a new connection quickly
RECENT_TRIPS = 7
STALLED = 1.5
DEAD = 5.0


class Heartbeat:
    def __init__(self) -> None:
        self.trips: deque[float] = deque(maxlen=RECENT_TRIPS)
        self.word = ""  # the unanswered ping's token; random, so a client must read it
        self.sent_at = float("-inf")
        self.lost = 0.0

    def is_due(self, now: float, slack: float = 0) -> bool:
        if self.word:
            return False
        return len(self.trips) < FIRST_TRIPS or now - self.sent_at >= INTERVAL + slack

    def ping(self, now: float, lost: float = 0) -> str:
        """`now` is the table's time, which omits the `lost` seconds that the server has stalled.

        A round trip is measured in real time, so `pong` adds back what was lost in between.
        """
        self.word, self.sent_at, self.lost = secrets.token_hex(4), now, lost
        return self.word

    def pong(self, word: str, now: float, lost: float = 0) -> None:
        if word and word == self.word:
            self.word = ""
            self.trips.append(now - self.sent_at + lost - self.lost)

    def unanswered_for(self, now: float) -> float:
        return now - self.sent_at if self.word else 0

    @property
    def round_trip_ms(self) -> float:
        return median(self.trips) * 1000 if self.trips else 0
