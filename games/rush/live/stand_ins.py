"""Bots, and the elf who passes for anyone who is gone or slow."""

from functools import partial
from random import Random

from games.bots.rush import MATCHED, SPEEDS, Bot, Speed, matched_speed, spare_card, words_for
from games.rules.rush import Grab, is_four, view
from games.rush.live.play import PassesAndGrabs
from games.rush.live.race import TIMEOUT, Race
from games.rush.live.state import TableState

SLOW_SECONDS = 8.0
GONE_SECONDS = 2.0  # long enough to reload the page
ELF_SECONDS = 1.0
HASTE = 4.0  # how much faster bots play once no person is left in the game
TUTOR = Speed(pass_seconds=2.0, reaction_ms=4200, slips=0, spread=0)


def _speeds(table: TableState) -> dict[int, Speed]:
    bots = [sitter for sitter in table.sitters if sitter.bot]
    return {
        sitter.number: matched_speed(table.setup.matched_ms, nth)
        if sitter.bot == MATCHED
        else SPEEDS.get(sitter.bot, SPEEDS["gentle"])
        for nth, sitter in enumerate(bots)
    }


class BotsAndElves:
    def __init__(self, table: TableState, play: PassesAndGrabs, random: Random) -> None:
        self.table, self.play, self.audience = table, play, play.audience
        guided = table.setup.guided
        self.bots = {
            # The guided game was dealt for bots who play the same way each time.
            seat: Bot(TUTOR, Random(0)) if guided else Bot(speed, random)
            for seat, speed in _speeds(table).items()
        }
        self.grabs_after: dict[int, float] = {}  # each bot's reaction in this race, in seconds
        self.haste = 1.0
        self.tapped_at = [table.clock.time()] * len(table.sitters)
        self.typed_at = [float("-inf")] * len(table.sitters)  # a song

    def tapped(self, seat: int) -> None:
        """Note a person's tap. If the elf was passing for them, it stops."""
        self.tapped_at[seat] = now = self.table.clock.time()
        if seat in self.table.elves:
            self.table.elves.remove(seat)
            self.audience.stale = True
            if self.table.hand:
                self.table.hand.able_since[seat] = now

    def tick(self, now: float) -> None:
        table, hand = self.table, self.table.hand
        assert hand
        for seat in table.position.playing:
            if seat in self.bots or not self.play.can_pass(seat):
                continue
            waited = now - max(hand.able_since[seat], self.typed_at[seat])
            here = seat in self.audience.here
            if seat not in self.table.elves:
                slow = waited >= SLOW_SECONDS and not table.setup.guided
                if slow or (not here and now - self.audience.left_at[seat] >= GONE_SECONDS):
                    self.table.elves.add(seat)
                    hand.able_since[seat] = now  # gives them time to tap before the elf passes
                    self.audience.stale = True
            elif waited >= self._elf_waits(here and is_four(hand.position.hands[seat])):
                card = self._elf_choice(seat)
                say = words_for(card, len(hand.moves))
                self.play.pass_card(seat, hand.slots[seat].index(card), say, stand_in=True)

    def _elf_waits(self, could_grab: bool) -> float:
        """The elf spoils no four of a kind, except for points, where an idle player stays in."""
        if not could_grab:
            return ELF_SECONDS
        return SLOW_SECONDS if self.table.position.score else float("inf")

    def _elf_choice(self, seat: int) -> str:
        assert self.table.hand
        cards = view(self.table.hand.position, seat).hand
        turn = self.table.hand.turns[seat] % len(cards)  # so that no odd card is kept for ever
        return spare_card(cards[turn:] + cards[:turn])

    def begin_hand(self) -> None:
        self.haste = HASTE if self.table.only_bots_left else 1.0
        self.wake(*self.table.position.playing)

    def wake(self, *seats: int) -> None:
        """Schedule the next move of each bot among `seats` that can pass."""
        table = self.table
        for seat in seats:
            if seat in self.bots and seat not in table.timers and self.play.can_pass(seat):
                assert table.hand
                pause = self.bots[seat].pause(view(table.hand.position, seat))
                table.timers.set(seat, pause / self.haste, partial(self._act, seat))

    def _act(self, seat: int) -> None:
        table, hand = self.table, self.table.hand
        assert hand
        self.tapped_at[seat] = table.clock.time()
        move = self.bots[seat].choose(view(hand.position, seat), table.coal.can_afford(seat))
        if isinstance(move, Grab):
            self.play.grab(seat, None, 0)
        else:
            self.play.pass_card(seat, hand.slots[seat].index(move.card), move.say)

    def race(self, race: Race) -> None:
        for seat in race.handicaps:
            if bot := self.bots.get(seat):
                seconds = self.grabs_after[seat] = min(bot.reaction_ms() / 1000, TIMEOUT - 0.5)
                self.table.timers.set(seat, seconds, partial(self.play.grab, seat, None, 0))

    def finish_race(self, race: Race) -> None:
        """Record a losing bot's time for the photo finish, since the race did not wait for it."""
        if len(race.missing) == 1 and race.reactions and (seat := race.missing[0]) in self.bots:
            race.grab(seat, race.began + self.grabs_after[seat], None, 0)
