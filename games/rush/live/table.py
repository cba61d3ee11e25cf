"""A table's phases: the ready check, the countdown, the hand, its result, and pauses."""

from functools import partial
from random import Random

from games.rules.rush import Out
from games.rush.live import endings
from games.rush.live.audience import Audience
from games.rush.live.controls import rightful_host
from games.rush.live.endings import Ending
from games.rush.live.hand import Hand
from games.rush.live.interface import NO_SHOW, FinishedHand, Hold, Phase, Roster, Setup, Storage
from games.rush.live.play import PassesAndGrabs
from games.rush.live.race import Race
from games.rush.live.stand_ins import BotsAndElves
from games.rush.live.state import TableState
from games.rush.live.timers import Clock
from games.rush.live.wire import Close

TICK = 0.25
READY_PATIENCE = 60.0
PARTY_PATIENCE = 5.0
PARTY_IDLE = 25.0
COUNT_FROM = 3
RESULT_SECONDS = 5.0
HOST_PATIENCE = 15.0
STUCK_SECONDS = 45.0
MAX_PASSES_EACH = 300


class Table(TableState):
    def __init__(self, setup: Setup, clock: Clock, archive: Storage, random: Random) -> None:
        super().__init__(setup, clock, archive)
        self.begun = setup.begun
        self.noted_empty = False
        self.host_seen_at = self.clock.time()
        self.audience = Audience(self, self.company_changed)
        self.play = PassesAndGrabs(self, self.audience, listener=self)
        self.stand_ins = BotsAndElves(self, self.play, random)
        self.update(setup.roster)

    def update(self, roster: Roster) -> None:
        """Apply what has changed in the database: names, the host, and who has been removed."""
        self.sitters, self.host_id = roster.sitters, roster.host_id
        self.screen_host_id = roster.screen_host_id
        self.audience.stale = True
        for sitter in self.sitters:
            if sitter.left:
                self.put_out(sitter.number, "left")
        if self.setup.in_party and roster.paused != (self.held == Hold.HOST):
            self._hold(Hold.HOST if roster.paused else Hold.NONE)
            if self.phase in (Phase.COUNTDOWN, Phase.PASSING, Phase.PAUSED):
                self._halt()

    def stop(self, code: Close) -> None:
        self.phase = Phase.OVER
        self.timers.clear()
        self.ticker.clear()
        self.audience.close(code)

    # Starting

    def set_ready(self, seat: int) -> None:
        if self.phase is not Phase.READY or seat in self.ready:
            return
        self.ready.add(seat)
        self._await_ready()

    def _await_ready(self) -> None:
        if self.ready.issuperset(self.position.playing):
            self.start()
            return
        someone = any(not self.sitters[seat].bot for seat in self.ready)
        if someone and "ready" not in self.timers:
            patience = PARTY_PATIENCE if self.setup.in_party else READY_PATIENCE
            self.timers.set("ready", patience, self.start)
        if self.setup.in_party:
            self.audience.stale = True  # the others are about to connect
        else:
            self.audience.show()

    def start(self) -> None:
        if self.phase is Phase.READY:
            self.begun = True
            self.archive.begin()
            self._advance()

    def _advance(self) -> None:
        if self.position.over:
            self.stop(Close.RELOAD)
        elif self.going:
            self._put_out_next()
        elif not self.begun:
            self.enter(Phase.READY)
            self._await_ready()
        elif self.held or self.is_deserted:
            self.enter(Phase.PAUSED)
            if self.held:
                self._note_empty(False)
            elif self.setup.in_party:  # the Wi-Fi may be back in a moment
                self.timers.set("empty", NO_SHOW.total_seconds(), partial(self._note_empty, True))
            self.audience.show()
        else:
            self._note_empty(False)
            self.enter(Phase.COUNTDOWN)
            if self.hand is None:
                self.hand, self.race = Hand(self.position, self.setup.rules), None
                self.coal.lumps.clear()
            self._count(COUNT_FROM)

    def _count(self, count: int) -> None:
        assert self.hand
        self.count = count
        if count:
            self.timers.set("count", 1, partial(self._count, count - 1))
        else:
            self.enter(Phase.PASSING)
            self.ending = None
            self.hand.run(self.clock.time())
            self.stand_ins.begin_hand()
        self.audience.show()

    # Pausing

    @property
    def is_deserted(self) -> bool:
        """Whether no person is here to play, or to watch bots finish."""
        here, playing = self.audience.here, self.position.playing
        if self.only_bots_left:
            return not self.audience.watchers
        return not here or not any(seat in here or self.sitters[seat].bot for seat in playing)

    def pause(self) -> None:
        if self.phase in (Phase.COUNTDOWN, Phase.PASSING, Phase.RESULT) and not self.position.over:
            self._hold(Hold.HOST)
            self._halt()

    def resume(self) -> None:
        if self.phase is Phase.PAUSED:
            self._hold(Hold.NONE)
            self._advance()

    def _hold(self, why: Hold) -> None:
        self.held = why
        self.archive.hold(why)

    def _note_empty(self, empty: bool) -> None:
        """Store whether a party's table has nobody at it, so that the round does not wait."""
        if self.setup.in_party and empty != self.noted_empty:
            self.archive.hold(Hold.EMPTY if empty else self.held)
        self.noted_empty = empty

    def _halt(self) -> None:
        if self.hand:
            self.hand.halt(self.clock.time())
        self._advance()

    def company_changed(self) -> None:
        if self.setup.in_party:
            for seat in self.connected - self.ready:
                self.set_ready(seat)
        if self.phase in (Phase.COUNTDOWN, Phase.PASSING) and self.is_deserted:
            self._halt()
        elif self.phase is Phase.PAUSED and not self.held and not self.is_deserted:
            self._advance()
        if self.audience.watchers and "tick" not in self.ticker:
            self.host_seen_at = self.clock.time()
            self.ticker.set("tick", TICK, self._tick)

    def _tick(self) -> None:
        if self.audience.watchers:
            self.ticker.set("tick", TICK, self._tick)
        now = self.clock.time()
        if not self.setup.in_party:
            self._reassign_host(now)
        if self.phase is Phase.PASSING:
            self.stand_ins.tick(now)
            self._redeal_if_stuck(now)
        self.audience.tick(now)

    def _reassign_host(self, now: float) -> None:
        if self.position.over or self.phase is Phase.STORING:  # an ended game takes no writes
            return
        present = [each.who.player_id for each in self.audience.watchers if each.who.player_id]
        if self.host_id in present:
            self.host_seen_at = now
        host_id = rightful_host(self, present, now - self.host_seen_at >= HOST_PATIENCE)
        if host_id == self.host_id:
            return
        self.host_id, self.host_seen_at, self.audience.stale = host_id, now, True
        if host_id == self.screen_host_id:
            self.archive.hand_back()
        else:
            self.archive.hand_over(next(s.number for s in self.sitters if s.player_id == host_id))

    def _redeal_if_stuck(self, now: float) -> None:
        """Redeal or pause a stalled hand: a player will not grab, or only elves are passing."""
        assert self.hand
        endless = len(self.hand.moves) >= MAX_PASSES_EACH * len(self.position.playing)
        stuck = now - self.hand.passed_at >= STUCK_SECONDS
        # Another deal would not teach what a guided one does.
        if (stuck and self.setup.guided) or self._is_idle_at_party(now):
            self._hold(Hold.IDLE)
            self._halt()
        elif stuck or endless:
            if self.elves.issuperset(self.position.playing):
                self._hold(Hold.IDLE)
            self.end_hand(endings.by_redeal(self.hand, now))

    def _is_idle_at_party(self, now: float) -> bool:
        """Whether only elves are playing, which would hold up the round until its time limit."""
        assert self.hand
        if not self.setup.in_party or not self.elves.issuperset(self.position.playing):
            return False
        return now - max(self.hand.resumed_at or 0, *self.stand_ins.tapped_at) >= PARTY_IDLE

    # What follows from passes and grabs

    def seats_can_act(self, *seats: int) -> None:
        self.stand_ins.wake(*seats)

    def race_began(self, race: Race) -> None:
        self.stand_ins.race(race)

    def race_ended(self, race: Race) -> None:
        assert self.hand
        self.stand_ins.finish_race(race)

        def losing_order(seat: int) -> tuple[bool, float]:
            """Orders the seats that did not grab. An absent person loses, or else the idlest."""
            gone = seat not in self.connected and not self.sitters[seat].bot
            return gone, -self.stand_ins.tapped_at[seat]

        missing = sorted(race.missing, key=losing_order)
        self.end_hand(endings.by_race(self.hand, race, missing, self.clock.time()))

    def race_spoiled(self, race: Race) -> None:
        """The server was too late to tell who lost. Coal stays owed for the next race."""
        assert self.hand
        self.coal.owe_again(race.handicaps)
        self.race = None
        self.end_hand(endings.by_stall(self.hand, self.clock.time()))

    # Ending a hand

    def put_out(self, seat: int, why: str, by: int | None = None) -> None:
        if self.position.over or not self.position.lives[seat] or self.phase is Phase.OVER:
            return
        # For points, a leaver waits for the race too: an abandoned hand would cost the others.
        if self.phase is Phase.RACE and why == "left" and not self.position.score:
            self.going = {seat: (why, by), **self.going}
            self._put_out_next()
            return
        # A race finishes first, or a host could avoid losing it by putting someone out.
        self.going.setdefault(seat, (why, by))
        if self.phase not in (Phase.RACE, Phase.STORING, Phase.RESULT):
            self._put_out_next()

    def _put_out_next(self) -> None:
        seat = next(iter(self.going))
        why, by = self.going.pop(seat)
        hand = self.hand = self.hand or Hand(self.position, self.setup.rules)
        race = self.race = self.race if self.phase is Phase.RACE else None
        self.end_hand(endings.by_putting_out(hand, race, Out(seat, why), self.clock.time()), by)

    def end_hand(self, ending: Ending, put_out_by: int | None = None) -> None:
        """Store the hand. Its result is shown only once the write has succeeded."""
        assert self.hand
        self.enter(Phase.STORING)
        reactions = ending.race.proven_reactions if ending.race else {}
        finished = FinishedHand(self.hand.moves, self.hand.position, reactions, put_out_by)
        self.archive.store(finished, partial(self._show_result, finished, ending))

    def _show_result(self, finished: FinishedHand, ending: Ending) -> None:
        if self.phase is not Phase.STORING:
            return
        self.position, self.ending = finished.after, ending
        self.hand, self.race = None, ending.race
        if ending.loser is not None and not self.position.lives[ending.loser]:
            self.outs[ending.loser] = ending.why
        self.going = {seat: why for seat, why in self.going.items() if self.position.lives[seat]}
        self.enter(Phase.RESULT)
        self.timers.set("result", RESULT_SECONDS, self._advance)
        self.audience.show()
