"""Everyone who has the table open, and keeping each of their pages current."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from games.rules.rush import Pass
from games.rush.live import drawing
from games.rush.live.fragments import Fragment, fragment
from games.rush.live.heartbeat import DEAD, Heartbeat
from games.rush.live.interface import Phase
from games.rush.live.state import TableState
from games.rush.live.wire import Close, ToClient, Viewer

DEVICES_PER_SEAT = 4
MAX_SPECTATORS = 100
PING_SLACK = 0.5  # seconds that a due ping waits for a frame to be sent with


@dataclass(eq=False, slots=True)
class Watcher:
    link: ToClient
    who: Viewer
    heartbeat: Heartbeat = field(default_factory=Heartbeat)
    shown: dict[str, str] = field(default_factory=dict)  # what each part of their page holds
    moved: set[int] = field(default_factory=set)  # seats whose cards they are yet to be sent
    cues: list[str] = field(default_factory=list)
    last_tap: int = -1
    cheered_at: float = float("-inf")
    gone: bool = False


class Audience:
    def __init__(self, table: TableState, on_change: Callable[[], None] = lambda: None) -> None:
        """`on_change` is called whenever someone arrives or leaves."""
        self.table, self.on_change = table, on_change
        self.watchers: list[Watcher] = []
        self.here: dict[int, list[Watcher]] = {}  # by seat, in order of arrival
        self.left_at = [table.clock.time()] * len(table.sitters)
        self.stale = False  # a redraw is needed, but it can wait for the next tick
        self.cards = drawing.PublicCards()

    def add(self, watcher: Watcher) -> None:
        seat = watcher.who.seat
        alike = [other for other in self.watchers if other.who.seat == seat]
        is_host = watcher.who.player_id == self.table.host_id
        limit = MAX_SPECTATORS + DEVICES_PER_SEAT * is_host
        if self.table.phase is Phase.OVER or (seat is None and len(alike) >= limit):
            watcher.gone = True
            watcher.link.close(Close.RETRY if self.table.phase is Phase.OVER else Close.CROWDED)
            return
        self.watchers.append(watcher)
        if seat is not None:
            self.here.setdefault(seat, []).append(watcher)
            self.table.connected.add(seat)
            if len(alike) >= DEVICES_PER_SEAT:
                self.dismiss(alike[0], Close.CROWDED)
            self.stale = True
        self.on_change()
        self.show_to(watcher)

    def remove(self, watcher: Watcher) -> None:
        if watcher.gone:
            return
        watcher.gone = True
        self.watchers.remove(watcher)
        if (seat := watcher.who.seat) is not None:
            self.here[seat].remove(watcher)
            if not self.here[seat]:
                del self.here[seat]
                self.table.connected.remove(seat)
                self.left_at[seat], self.stale = self.table.clock.time(), True
        self.on_change()

    def dismiss(self, watcher: Watcher, code: Close) -> None:
        watcher.link.close(code)
        self.remove(watcher)

    def close(self, code: Close) -> None:
        for watcher in self.watchers:
            watcher.gone = True
            watcher.link.close(code)
        self.watchers, self.here = [], {}
        self.table.connected.clear()

    def round_trip_ms(self, seat: int) -> float:
        return max((each.heartbeat.round_trip_ms for each in self.here.get(seat, ())), default=0)

    def tick(self, now: float) -> None:
        for watcher in [w for w in self.watchers if w.heartbeat.unanswered_for(now) >= DEAD]:
            self.dismiss(watcher, Close.RETRY)
        if self.stale:
            self.show()
        for watcher in self.watchers:
            if watcher.moved or watcher.cues or watcher.heartbeat.is_due(now, PING_SLACK):
                self._send(watcher, [])

    def show(self) -> None:
        self.stale = False
        for watcher in self.watchers:
            self.show_to(watcher)

    def show_to(self, watcher: Watcher) -> None:
        if self.table.phase is Phase.STORING:
            self.stale = True
            return
        self.cards.lay(self.table.hand)
        if self.table.hand:
            self.table.shown_deal = self.table.hand.deal
        watcher.moved.update(range(len(self.left_at)))
        self._send(watcher, drawing.everything(self.table, watcher.who))

    def show_pass(self, move: Pass, left: int) -> None:
        """Show a pass at once to its two players and to big screens; to others at the next tick."""
        table, hand = self.table, self.table.hand
        assert hand
        self.cards.move(hand, move.seat, left)
        if move.say is not None:
            self._say(move)
        picked_up = hand.able_since[left] == hand.passed_at
        for watcher in self.watchers:
            who = watcher.who
            watcher.moved.update((move.seat, left))
            if who.seat == move.seat or (picked_up and who.seat == left):
                self._send(watcher, drawing.own_cards(table, who))
            elif who.screen:
                watcher.cues.append(drawing.flight(hand, move, left, who.language))
                self._send(watcher, [])

    def _say(self, move: Pass) -> None:
        """Show the words to all. Devices speak them, unless the passer is in the room to shout."""
        setup = self.table.setup
        by_a_person = not self.table.sitters[move.seat].bot and move.seat not in self.table.elves
        for watcher, aloud in self._speakers(not (setup.same_room and by_a_person)):
            is_passer = by_a_person and watcher.who.seat == move.seat
            shout = is_passer and (setup.same_room or not setup.quiz)
            watcher.cues.append(drawing.saying(move, watcher.who.language, aloud, shout))

    def bubble(self, seat: int, what: str, to: int | None = None) -> None:
        name = "" if to is None else self.table.sitters[to].name
        for watcher, aloud in self._speakers(what == "rush"):
            mine = watcher.who.seat == (seat if to is None else to)
            language = watcher.who.language
            watcher.cues.append(
                fragment(
                    "bubble", language, seat=seat, what=what, name=name, aloud=aloud, mine=mine
                )
            )

    def _speakers(self, spoken: bool) -> Iterable[tuple[Watcher, bool]]:
        """Each watcher, and whether their device speaks. If there is a big screen, only it does."""
        has_screen = any(watcher.who.screen for watcher in self.watchers)
        return ((w, spoken and w.who.screen == has_screen) for w in self.watchers)

    def _send(self, watcher: Watcher, fragments: list[Fragment]) -> None:
        """Send one frame, leaving out the fragments that the page already shows."""
        language, shown, frame = watcher.who.language, watcher.shown, []
        if watcher.moved:
            fragments += self.cards.fragments(watcher.moved, language)
            watcher.moved.clear()
        for name, html in fragments:
            if shown.get(name) != html:
                shown[name] = html
                frame.append(html)
        frame += watcher.cues
        watcher.cues.clear()
        if watcher.heartbeat.is_due(now := self.table.clock.time()):
            word = watcher.heartbeat.ping(now, self.table.clock.lost)
            frame.append(f'<i data-ping="{word}"></i>')
        if frame:
            watcher.link.send("".join(frame))
