"""What each message from a device does, and who may send it."""

from dataclasses import dataclass

from games.bots.rush import words_for
from games.core.text import one_line
from games.rules.rush import SING, WORDS
from games.rush.live.audience import Watcher
from games.rush.live.heartbeat import STALLED
from games.rush.live.interface import Hold, Phase
from games.rush.live.table import Table
from games.rush.live.wire import Close, Tap, ToClient, Viewer, parse

SONG_LENGTH = 60
CHEERS = ("bravo", "ooh")
CHEER_GAP = 1.5


@dataclass(slots=True)
class Connection:
    """The `ToTable` for a table that this process runs."""

    table: Table
    watcher: Watcher

    def receive(self, text: str) -> None:
        table, watcher, tap = self.table, self.watcher, parse(text)
        if watcher.gone:
            return
        if tap is None or tap.do not in ACTIONS:
            table.audience.dismiss(watcher, Close.MALFORMED)
        elif tap.n > watcher.last_tap:
            watcher.last_tap = tap.n
            # Ignore taps that arrive before the first pong: they were made before the table was
            # seen.
            if watcher.heartbeat.trips or tap.do == "pong":
                if watcher.who.seat is not None and tap.do != "pong":
                    table.stand_ins.tapped(watcher.who.seat)
                ACTIONS[tap.do](table, watcher, tap)

    def disconnect(self) -> None:
        self.table.audience.remove(self.watcher)


def connect(table: Table, link: ToClient, who: Viewer) -> Connection:
    watcher = Watcher(link, who)
    table.audience.add(watcher)
    return Connection(table, watcher)


def _pong(table: Table, watcher: Watcher, tap: Tap) -> None:
    watcher.heartbeat.pong(tap.say, table.clock.time(), table.clock.lost)


def _pass(table: Table, watcher: Watcher, tap: Tap) -> None:
    seat, hand = watcher.who.seat, table.hand
    # The device has hidden the card already, and shows it again when it is sent its turn.
    watcher.shown.pop("turn", None)
    if (
        hand
        and seat is not None
        and table.play.can_pass(seat)
        and (tap.deal, tap.turn) == (hand.deal, hand.turns[seat])
        and 0 <= tap.slot < len(hand.slots[seat])
    ):
        card = hand.slots[seat][tap.slot] or ""
        if not table.setup.quiz:
            say = words_for(card, len(hand.moves))
        elif card == SING:
            say = one_line(tap.say[:SONG_LENGTH])
        else:
            say = WORDS.get(tap.say) if card in WORDS else None
        if say != "":
            table.play.pass_card(seat, tap.slot, say)
    if "turn" not in watcher.shown:
        table.audience.show_to(watcher)


def _grab(table: Table, watcher: Watcher, tap: Tap) -> None:
    seat, beat = watcher.who.seat, watcher.heartbeat
    deal = table.hand.deal if table.hand else table.shown_deal
    if seat is not None and tap.deal == deal:
        was_offline = beat.unanswered_for(table.clock.time()) > STALLED
        table.play.grab(seat, tap.ms if tap.ms >= 0 else None, beat.round_trip_ms, was_offline)


def _here(table: Table, watcher: Watcher, tap: Tap) -> None:
    """Does nothing itself. Like any tap, it has already stopped the elf in `receive`."""


def _typing(table: Table, watcher: Watcher, tap: Tap) -> None:
    """A player who is typing a song is not slow, so the elf's wait begins again."""
    seat, hand = watcher.who.seat, table.hand
    if hand and seat is not None and SING in hand.slots[seat]:
        table.stand_ins.typed_at[seat] = table.clock.time()


def _ready(table: Table, watcher: Watcher, tap: Tap) -> None:
    if watcher.who.seat is not None:
        table.set_ready(watcher.who.seat)


def _leave(table: Table, watcher: Watcher, tap: Tap) -> None:
    if watcher.who.seat is not None and not table.setup.in_party:
        table.put_out(watcher.who.seat, "left")


def _cheer(table: Table, watcher: Watcher, tap: Tap) -> None:
    seat, now = watcher.who.seat, table.clock.time()
    if seat is None or table.position.lives[seat] or now - watcher.cheered_at < CHEER_GAP:
        return
    watcher.cheered_at = now
    if tap.say in CHEERS:
        table.audience.bubble(seat, tap.say)
    elif tap.say == "hurry" and table.phase is Phase.PASSING and (hand := table.hand):
        able = [other for other in table.position.playing if hand.is_full(other)]
        table.audience.bubble(seat, "hurry", min(able, key=hand.able_since.__getitem__))


def _start(table: Table, watcher: Watcher, tap: Tap) -> None:
    if watcher.who.player_id == table.host_id:
        table.start()


def _pause(table: Table, watcher: Watcher, tap: Tap) -> None:
    if watcher.who.player_id == table.host_id:
        table.pause()


def _resume(table: Table, watcher: Watcher, tap: Tap) -> None:
    woken = table.held == Hold.IDLE and watcher.who.seat is not None
    if woken or watcher.who.player_id == table.host_id:
        table.resume()


def _scrooge(table: Table, watcher: Watcher, tap: Tap) -> None:
    host = table.host_id
    if watcher.who.player_id == host and tap.seat in table.position.playing:
        sitter = table.sitters[tap.seat]
        if sitter.player_id not in (None, host):
            table.put_out(tap.seat, "scrooge", by=host)


ACTIONS = {
    "pong": _pong,
    "pass": _pass,
    "grab": _grab,
    "here": _here,
    "typing": _typing,
    "ready": _ready,
    "leave": _leave,
    "cheer": _cheer,
    "start": _start,
    "pause": _pause,
    "resume": _resume,
    "scrooge": _scrooge,
}
