from games.rush.live.coal import Coal
from games.rush.live.endings import Ending
from games.rush.live.hand import Hand
from games.rush.live.interface import Phase, Setup, Storage
from games.rush.live.own_clock import OwnClock
from games.rush.live.race import Race
from games.rush.live.timers import Clock, Timers


class TableState:
    """The state of a live table, which its parts share. `Table` adds the parts and the phases."""

    def __init__(self, setup: Setup, clock: Clock, archive: Storage) -> None:
        self.setup, self.clock, self.archive = setup, OwnClock(clock), archive
        self.position = setup.position  # as stored; `hand.position` runs ahead of it
        self.sitters, self.host_id = setup.roster.sitters, setup.roster.host_id
        self.screen_host_id = setup.roster.screen_host_id
        self.outs = dict(setup.outs)
        self.going: dict[int, tuple[str, int | None]] = {}  # seats to put out: why, and who asked
        self.phase = Phase.PAUSED if setup.begun else Phase.READY
        self.timers = Timers(self.clock)  # cleared whenever the phase changes
        self.ticker = Timers(self.clock)  # cleared only when the table stops
        self.ready = {sitter.number for sitter in self.sitters if sitter.bot}
        self.count = 0  # the number that the countdown shows
        self.held = setup.held
        self.hand: Hand | None = None
        self.race: Race | None = None
        self.ending = Ending("redeal") if setup.begun else None
        self.coal = Coal(setup.strict, endless=setup.in_party)
        self.connected: set[int] = set()  # the seats that have a device connected
        self.elves: set[int] = set()  # the seats for which the elf is passing
        self.shown_deal = 0  # the number of the deal that devices were last shown

    @property
    def only_bots_left(self) -> bool:
        return all(self.sitters[seat].bot for seat in self.position.playing)

    def why_out(self, seat: int) -> str:
        """The `Ending.why` that put the seat out, or is about to. Empty while it is in."""
        return self.outs.get(seat) or self.going.get(seat, ("",))[0]

    def enter(self, phase: Phase) -> None:
        self.timers.clear()
        self.coal.frozen.clear()
        self.phase = phase
