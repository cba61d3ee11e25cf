"""All that one viewer's board shows. Templates get this, and never a position."""

from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from django.db.models import F
from django.utils import timezone

from games.notices.reach import can_be_reached
from games.rules.tree import Cards, Resign, View, view
from games.tables.models import Game, Remark, Seat, Status
from games.tree import log_entries, presence
from games.tree.log_entries import LogEntry
from games.tree.models import Clock
from games.tree.paces import SITTING, describe, must_finish, pace_of
from games.tree.positions import played
from games.tree.seats import is_solo, number_of, people_in, seats_of
from games.tree.tracking import known_cards
from games.tree.wording import Sentence


class Board:
    def __init__(self, game: Game, my_seat: Seat | None, seats: list[Seat] | None = None) -> None:
        self.game = game
        self.seats = seats or seats_of(game)
        self.me = self.seats[number_of(my_seat)] if my_seat else None
        so_far = played(game, len(self.seats))
        self._stand_ins = so_far.stand_ins
        self.view: View = view(so_far.position, self.me.number if self.me else None)
        self.names = [seat.name for seat in self.seats]
        self.clock = presence.clock_of(game, self.seats)
        self.solo = is_solo(self.seats)
        self.people = people_in(self.seats)
        self.people_count = sum(not seat.bot for seat in self.seats)  # also those who resigned
        self.in_play = game.status == Status.PLAYING
        self.set_aside = game.status == Status.SET_ASIDE
        self.in_one_sitting = pace_of(game) is SITTING
        turn = self.view.turn
        self.to_play = self.seats[turn] if self.in_play and turn is not None else None
        self.name_to_play = self.to_play.name if self.to_play else ""
        self.in_last_round = self.view.owed is not None and not game.has_ended
        self.due_at = self.clock.due_at if self.clock else None
        self.i_am_in = bool(self.me and not self.me.conduct and not game.has_ended)
        self.i_am_away = bool(self.me and self.i_am_in and self.me.presence.away)
        self.my_turn = self.i_am_in and self.to_play is self.me and not self.i_am_away

    @cached_property
    def stamp(self) -> str:
        """A hash that changes whenever the board would look different. Chat does not affect it."""
        clock = self.clock
        facts = (
            (self.game.move_count, self.game.status, self.game.host_id, self.game.remarks.count()),
            [(s.name, s.avatar, s.presence.away, s.presence.agrees_to_end) for s in self.seats],
            clock and (clock.mode, clock.runs_out_at, self.on_holiday),
            (self.view.seat, self.may_nudge, self.may_call_stand_in),
        )
        return sha256(repr(facts).encode()).hexdigest()[:16]

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(describe(self.game))

    @property
    def offers_holiday(self) -> bool:
        return self.i_am_in and pace_of(self.game).holidays and not self.solo

    @property
    def offers_to_end(self) -> bool:
        return not self.agreed_to_end and not must_finish(self.game)

    def same_turn_as(self, seen: int | None) -> bool:
        """Whether a choice that was begun after `seen` moves still applies."""
        if seen is None or seen > len(self.view.log):
            return False
        return all(isinstance(event.move, Resign) for event in self.view.log[seen:])

    # The players

    @cached_property
    def known(self) -> tuple[Cards, ...] | None:
        return known_cards(self.view) if self.game.settings.get("tracker", True) else None

    @property
    def players(self) -> list[tuple[Seat, int, int]]:
        """Each seat, its VP and the size of its hand."""
        return list(zip(self.seats, self.view.vp, self.view.hand_sizes, strict=True))

    @property
    def tracked(self) -> list[tuple[Seat, Cards, int]]:
        """Each opponent who is still in, the cards they are known to hold, and how many others."""
        hands = zip(self.seats, self.known or (), self.view.hand_sizes, strict=False)
        return [
            (seat, known, size - len(known))
            for seat, known, size in hands
            if not seat.conduct and seat is not self.me
        ]

    @cached_property
    def agreed_to_end(self) -> list[Seat]:
        return [seat for seat in self.people if seat.presence.agrees_to_end]

    # The turn

    @property
    def waits_for_person(self) -> bool:
        return bool(self.clock and self.clock.mode != Clock.Mode.PAUSE)

    @cached_property
    def on_holiday(self) -> bool:
        return bool(self.clock and self.clock.runs_from > timezone.now())

    @property
    def seconds_left(self) -> int:
        left = (self.clock.runs_out_at - timezone.now()).total_seconds() if self.clock else 0
        return max(int(left), 0)

    @cached_property
    def may_nudge(self) -> bool:
        return bool(self.clock and self.me and presence.may_nudge(self.clock, self.me))

    @property
    def nudged(self) -> bool:
        """Whether the player to play has been nudged since the last move."""
        at = self.to_play.presence.nudged_at if self.to_play else None
        return bool(at and self.game.moved_at and at >= self.game.moved_at)

    @cached_property
    def may_call_stand_in(self) -> bool:
        return bool(self.clock and self.me and presence.may_call_stand_in(self.clock, self.me))

    @cached_property
    def unreachable(self) -> bool:
        """Whether the person to play will hear of their turn only if someone tells them."""
        player = self.to_play.player if self.to_play else None
        return not self.on_holiday and not (player and can_be_reached(player))

    @cached_property
    def next_game(self) -> Game | None:
        """Another game that waits for this player: the one that is due soonest."""
        if self.me is None:
            return None
        mine = Game.objects.filter(
            seats__player=self.me.player_id, seats__place=None, seats__to_play=True
        )
        waiting = mine.exclude(pk=self.game.pk).exclude(clock__mode=Clock.Mode.PAUSE)
        return waiting.order_by(F("seats__due_at").asc(nulls_last=True), "moved_at").first()

    # What happened

    def moves_from(self, first: int, until: int | None = None) -> list[tuple[Seat, LogEntry]]:
        view, moves = self.view, []
        for place, event in enumerate(view.log[first:until], first):
            stand_in, reward = place in self._stand_ins, view.rewards[place]
            entry = log_entries.describe(event, self.names, view.seat, stand_in, reward)
            moves.append((self.seats[entry.seat], entry))
        return moves

    @cached_property
    def log(self) -> list[tuple[Seat, LogEntry | Remark]]:
        """Moves and remarks, newest first."""
        stored = self.game.remarks.select_related("seat__player", "by")
        remarks = [(each.after_move, (each.seat, each)) for each in stored]
        lines: list[tuple[int, Any]] = [*enumerate(self.moves_from(0), 1), *remarks]
        return [line for _number, line in sorted(lines, key=lambda pair: pair[0])[::-1]]

    @cached_property
    def _since(self) -> int:
        if self.view.seat is None:
            return max(len(self.view.log) - len(self.seats), 0)
        return log_entries.since_last_turn(self.view, self.view.seat, self._stand_ins)

    @cached_property
    def my_last_move(self) -> list[tuple[Seat, LogEntry]]:
        return self.moves_from(self._since - 1, self._since) if self.me and self._since else []

    @cached_property
    def since(self) -> list[tuple[Seat, LogEntry]]:
        return self.moves_from(self._since)

    @property
    def latest(self) -> list[Sentence]:
        return log_entries.latest_in_short(self.view, self.names, self._since)

    @property
    def latest_in_full(self) -> list[Sentence]:
        last = self.moves_from(max(len(self.view.log) - 1, 0))
        return [replace(line, spelled_out=False) for _seat, entry in last for line in entry.lines]

    @cached_property
    def lost(self) -> Sentence | None:
        seat = self.view.seat
        return None if seat is None else log_entries.losses(self.view.log[self._since :], seat)
