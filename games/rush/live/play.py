"""Passing and grabbing, whoever does it: a person, a bot or the elf."""

from functools import partial
from typing import Protocol

from games.rules.rush import WORDS, Pass, is_four
from games.rush.live import coal
from games.rush.live.audience import Audience
from games.rush.live.interface import Phase
from games.rush.live.race import IN_TRANSIT, LONGEST_STALL, TIMEOUT, WATCH, Race
from games.rush.live.state import TableState


class PlayListener(Protocol):
    """The table's callbacks, which decide what happens after a pass or a grab."""

    def seats_can_act(self, *seats: int) -> None: ...

    def race_began(self, race: Race) -> None: ...

    def race_ended(self, race: Race) -> None: ...

    def race_spoiled(self, race: Race) -> None: ...

    def put_out(self, seat: int, why: str) -> None: ...


class PassesAndGrabs:
    def __init__(self, table: TableState, audience: Audience, listener: PlayListener) -> None:
        self.table, self.audience, self.listener = table, audience, listener

    def can_pass(self, seat: int) -> bool:
        table = self.table
        if table.phase is not Phase.PASSING or table.hand is None:
            return False
        return table.hand.is_full(seat) and seat not in table.coal.frozen

    def pass_card(self, seat: int, slot: int, say: str | None, stand_in: bool = False) -> None:
        """Pass the card in `slot`. The caller must have checked `can_pass`."""
        table, hand = self.table, self.table.hand
        assert hand
        card = hand.slots[seat][slot]
        assert card
        if card in WORDS and say != WORDS[card]:
            self._freeze(seat, "words", coal.WRONG_WORDS_FREEZE)
            return
        move = Pass(seat, card, say)
        left = hand.pass_card(move, slot, table.clock.time(), stand_in)
        self.audience.show_pass(move, left)
        self.listener.seats_can_act(seat, left)

    def grab(
        self, seat: int, reported_ms: int | None, round_trip_ms: float, forgive: bool = False
    ) -> None:
        table, race, now = self.table, self.table.race, self.table.clock.time()
        if table.phase is Phase.PASSING:
            self._grab_first(seat, forgive)
            return
        if race is None:
            return
        # A bot reacts by the table's clock, so no stall has delayed it.
        stalls = [] if table.sitters[seat].bot else table.clock.stalls_since(race.began)
        if table.phase is Phase.RACE:
            if race.grab(seat, now, reported_ms, round_trip_ms, stalls):
                self._end_race_when_decided()
        elif race.awaits_loser(seat, now):
            # Too late to count, but the photo finish can show by how much.
            ms = race.grab_late(seat, now, reported_ms, round_trip_ms, stalls)
            if ms is None:
                return
            if not (table.hand or table).position.over:  # an ended game takes no writes
                table.archive.add_late_grab(seat, ms, race.time_of(seat) or 0)
            self.audience.stale = True

    def _grab_first(self, seat: int, forgive: bool) -> None:
        table = self.table
        assert table.hand
        if seat in table.coal.frozen or not table.position.lives[seat]:
            return
        if is_four(table.hand.position.hands[seat]):
            self._start_race(seat)
        elif forgive:
            return
        elif table.coal.give(seat):
            self.listener.put_out(seat, "cheat")
        else:
            self.audience.bubble(seat, "coal")
            self._freeze(seat, "coal" if table.coal.can_afford(seat) else "last-coal", coal.FREEZE)

    def _freeze(self, seat: int, why: str, seconds: float) -> None:
        table = self.table
        assert table.hand
        table.coal.frozen[seat] = why
        table.hand.able_since[seat] += seconds
        table.timers.set(("thaw", seat), seconds, partial(self._thaw, seat))
        self.audience.show()

    def _thaw(self, seat: int) -> None:
        del self.table.coal.frozen[seat]
        self.audience.show()
        self.listener.seats_can_act(seat)

    def _start_race(self, first: int) -> None:
        table = self.table
        handicaps = {
            seat: table.coal.collect_ms(seat) - table.sitters[seat].head_start_ms
            for seat in table.position.playing
            if seat != first
        }
        table.enter(Phase.RACE)
        table.race = race = Race(first, handicaps, table.clock.time())
        self.audience.bubble(first, "rush")
        if len(handicaps) > 1:  # of two players, the first has taken the only token
            self.audience.show()
            race.began = table.clock.time()  # rendering time must not count as reaction time
            self.listener.race_began(race)
            self._watch(race)
        self._end_race_when_decided()

    def _watch(self, race: Race) -> None:
        """Keep a timer always about to fall due, so that the clock notices even a short stall."""
        table = self.table
        if table.phase is Phase.RACE and self._stalled_for(race) > LONGEST_STALL:
            self.listener.race_spoiled(race)
        elif race is table.race and race.missing and table.clock.time() - race.began < TIMEOUT:
            table.ticker.set("watch", WATCH, partial(self._watch, race))

    def _stalled_for(self, race: Race) -> float:
        return sum(stall.seconds for stall in self.table.clock.stalls_since(race.began))

    def _end_race_when_decided(self) -> None:
        table, race = self.table, self.table.race
        assert race
        wait = race.ends_at(self.audience.round_trip_ms) - table.clock.time()
        # For points, a player who has gone is never knocked out, and would hold up every race.
        if table.position.score and (table.elves - table.connected).issuperset(race.missing):
            wait = 0
        if wait > 0:
            table.timers.set("race", wait, partial(self._stop_waiting, race))
            self.audience.show()
        else:
            self._stop_waiting(race)

    def _stop_waiting(self, race: Race) -> None:
        table = self.table
        if race.missing and table.clock.stalls_since(table.clock.time() - IN_TRANSIT):
            # A grab that arrived during that stall may not have been read yet.
            table.timers.set("race", IN_TRANSIT, partial(self._judge, race))
        else:
            self._judge(race)

    def _judge(self, race: Race) -> None:
        is_clear = self._stalled_for(race) <= LONGEST_STALL and race.is_loser_proven
        # For points it also matters who gets the second token.
        if is_clear and (not self.table.position.score or race.is_quickest_proven):
            race.accept_losers_report()
            self.listener.race_ended(race)
        else:
            self.listener.race_spoiled(race)
