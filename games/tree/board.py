"""All that one viewer's board shows. Templates get this, and never a position."""

from functools import cached_property
from hashlib import sha256

from django.db.models import F, QuerySet
from django.utils import timezone

from games.notices.reach import can_be_reached
from games.rules.tree import Cards, Resign, View, view
from games.tables.models import Game, Remark, Seat, Status
from games.tree import log_entries, presence
from games.tree.facts import Logged, Offers, Prods, Standing, Tracked, Who
from games.tree.models import Clock
from games.tree.paces import SITTING, describe, pace_of
from games.tree.positions import played
from games.tree.seats import is_solo, number_of, people_in, seats_of
from games.tree.tracking import known_cards
from games.tree.wording import Sentence
from games.ui.prepared import Slot, prepared


@prepared
def _remarks() -> QuerySet[Remark]:
    return Remark.objects.filter(game=Slot("game")).select_related("seat__player", "by")


@prepared
def _next_game() -> QuerySet[Game]:
    mine = Game.objects.filter(seats__player=Slot("player"), seats__place=None, seats__to_play=True)
    waiting = mine.exclude(pk=Slot("game")).exclude(clock__mode=Clock.Mode.PAUSE)
    return waiting.order_by(F("seats__due_at").asc(nulls_last=True), "moved_at")[:1]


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
        self.remarks = _remarks().all(game=game.pk)
        self.solo = is_solo(self.seats)
        self.people = people_in(self.seats)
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
        """It changes when the board looks different, and not for a line of chat."""
        clock = self.clock
        facts = (
            (self.game.move_count, self.game.status, self.game.host_id, len(self.remarks)),
            [(s.name, s.avatar, s.presence.away, s.presence.agrees_to_end) for s in self.seats],
            clock and (clock.mode, clock.runs_out_at, self.on_holiday),
            (self.may_nudge, self.may_call_stand_in),
        )
        return sha256(repr(facts).encode()).hexdigest()[:16]

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(describe(self.game))

    @property
    def offers(self) -> Offers:
        steps = ["resign"] if self.i_am_in else []
        if self.i_am_in and not self.agreed_to_end:
            steps.insert(0, "end" if len(self.people) == 1 else "ask-to-end")
        holiday = self.i_am_in and pace_of(self.game).holidays and not self.solo
        return Offers(bool(self.me) and not self.game.has_ended, holiday, tuple(steps))

    def same_turn_as(self, seen: int | None) -> bool:
        """Whether a choice that was begun after `seen` moves still applies."""
        if seen is None or seen > len(self.view.log):
            return False
        return all(isinstance(event.move, Resign) for event in self.view.log[seen:])

    # The players

    @cached_property
    def known(self) -> tuple[Cards, ...] | None:
        return known_cards(self.view) if self.game.settings.get("tracker", True) else None

    @cached_property
    def players(self) -> list[Standing]:
        columns = zip(map(self._who, self.seats), self.view.vp, self.view.hand_sizes, strict=True)
        return [Standing(*each) for each in columns]

    def _who(self, seat: Seat) -> Who:
        number = number_of(seat)
        return Who(
            number,
            self.names[number],
            seat.avatar,
            bot=bool(seat.bot),
            away=seat.presence.away,
            resigned=bool(seat.conduct),
            to_play=seat is self.to_play,
            mine=seat is self.me,
        )

    @property
    def tracked(self) -> list[Tracked]:
        """The hands of the opponents who are still in."""
        return [
            Tracked(who.name, who.avatar, known, cards - len(known))
            for (who, _vp, cards), known in zip(self.players, self.known or (), strict=False)
            if not who.resigned and not who.mine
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

    @property
    def prods(self) -> Prods:
        player = self.to_play.player if self.to_play else None
        unreachable = not self.on_holiday and not (player and can_be_reached(player))
        first = unreachable and not self.next_game
        return Prods(unreachable, first, self.may_nudge, self.nudged, self.may_call_stand_in)

    @cached_property
    def next_game(self) -> Game | None:
        """Another game that waits for this player: the one that is due soonest."""
        if self.me is None:
            return None
        return _next_game().first(player=self.me.player_id, game=self.game.pk)

    # What happened

    def moves_from(self, first: int, until: int | None = None) -> list[Logged]:
        viewer, names, moves = self.view.seat, tuple(self.names), []
        for place, event in enumerate(self.view.log[first:until], first):
            stand_in, reward = place in self._stand_ins, self.view.rewards[place]
            avatar = self.seats[event.move.seat].avatar
            moves.append(Logged(avatar, "", event, names, viewer, stand_in, reward))
        return moves

    @cached_property
    def log(self) -> list[Logged]:
        """Moves and remarks, newest first."""
        remarks = [(each.after_move, Logged(each.seat.avatar, str(each))) for each in self.remarks]
        merged = sorted([*enumerate(self.moves_from(0), 1), *remarks], key=lambda pair: pair[0])
        return [logged for _number, logged in reversed(merged)]

    @cached_property
    def _since(self) -> int:
        if self.view.seat is None:
            return max(len(self.view.log) - len(self.seats), 0)
        return log_entries.since_last_turn(self.view, self.view.seat, self._stand_ins)

    @cached_property
    def my_last_move(self) -> list[Logged]:
        return self.moves_from(self._since - 1, self._since) if self.me and self._since else []

    @cached_property
    def since(self) -> list[Logged]:
        return self.moves_from(self._since)

    @cached_property
    def lost(self) -> Sentence | None:
        seat = self.view.seat
        return None if seat is None else log_entries.losses(self.view.log[self._since :], seat)
