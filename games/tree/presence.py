"""What players can do to keep a game going, or to agree that it should stop.

Each action does nothing if it no longer applies, so a second tap is harmless.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.tables import store
from games.tables.models import Game, Seat, Status
from games.tables.updates import announce
from games.tree import clocks, notices, paces, turns
from games.tree.models import MISSES_ALLOWED, Clock
from games.tree.seats import number_of, people_in, seats_of

NUDGE_GAP = timedelta(hours=12)


def _lock(game: Game, seat: Seat) -> tuple[Game, list[Seat], Seat]:
    game = store.lock(game.pk)
    seats = seats_of(game)
    return game, seats, seats[number_of(seat)]


def clock_of(game: Game, seats: Sequence[Seat]) -> Clock | None:
    if clock := Clock.objects.filter(game=game).first():
        clock.seat = next(seat for seat in seats if seat.pk == clock.seat_id)
    return clock


def _waits_for_another(clock: Clock, me: Seat) -> bool:
    running = clock.mode != Clock.Mode.PAUSE and clock.runs_from <= timezone.now()
    return running and clock.seat != me and not me.conduct


def may_nudge(clock: Clock, me: Seat) -> bool:
    last = clock.seat.presence.nudged_at
    return _waits_for_another(clock, me) and (last is None or timezone.now() - last >= NUDGE_GAP)


def may_call_stand_in(clock: Clock, me: Seat) -> bool:
    overdue = clock.mode == Clock.Mode.OPEN and clock.runs_out_at <= timezone.now()
    return overdue and _waits_for_another(clock, me)


@transaction.atomic
def nudge(game: Game, seat: Seat) -> None:
    game, seats, me = _lock(game, seat)
    if (clock := clock_of(game, seats)) and may_nudge(clock, me):
        clock.seat.presence.nudged_at = timezone.now()
        clock.seat.presence.save()
        notices.nudge(game, clock, me)
        announce(game)


@transaction.atomic
def call_stand_in(game: Game, seat: Seat) -> None:
    game, seats, me = _lock(game, seat)
    if (clock := clock_of(game, seats)) and may_call_stand_in(clock, me):
        clock.mode, clock.reminded = Clock.Mode.DEADLINE, True
        clocks.save_and_schedule(clock)
        announce(game)


@transaction.atomic
def come_back(game: Game, seat: Seat) -> None:
    """Take the seat back from the stand-in. If the game was set aside, this resumes it."""
    game, seats, me = _lock(game, seat)
    if game.has_ended or me.conduct or not me.presence.away:
        return
    me.presence.missed = 0
    me.presence.save()
    if game.status == Status.SET_ASIDE:
        # Everyone else gets one whole turn in which to come back too.
        for other in people_in(seats):
            other.presence.missed = min(other.presence.missed, MISSES_ALLOWED - 1)
            other.presence.save()
        notices.withdraw_set_aside(game)
        turns.resume(game, seats)
    elif me.to_play:
        turns.start_turn(game, store.position_of(game), seats)
    notices.mark_seen(game, me.player)
    announce(game)


@transaction.atomic
def agree_to_end(game: Game, seat: Seat) -> None:
    game, seats, me = _lock(game, seat)
    if game.has_ended or me.conduct or me.presence.agrees_to_end or paces.must_finish(game):
        return
    now, people = timezone.now(), people_in(seats)
    first = not any(each.presence.agrees_to_end for each in people)
    asked_at = me.presence.asked_to_end_at
    me.presence.agrees_to_end = True
    if all(each.presence.agrees_to_end for each in people):
        turns.close(game, me)
    elif first and (asked_at is None or now - asked_at >= NUDGE_GAP):
        me.presence.asked_to_end_at = now
        notices.asked_to_end(game, seats, me)
    me.presence.save()
    announce(game)


@transaction.atomic
def play_on(game: Game, seat: Seat) -> None:
    """Refuse to end the game. This clears everyone's agreement, so they must ask again."""
    game, seats, me = _lock(game, seat)
    if game.has_ended or me.conduct:
        return
    for each in seats:
        if each.presence.agrees_to_end:
            each.presence.agrees_to_end = False
            each.presence.save()
    notices.withdraw_asking(game)
    announce(game)


def saw(game: Game, seat: Seat, clock: Clock | None = None) -> None:
    """Record that the player has seen the game, so that they need no notice of it.

    This does nothing if the game has moved on since `game` was loaded.
    """
    clock = clock or Clock.objects.filter(game=game).first()
    unseen = clock and clock.seat_id == seat.pk and not clock.seen
    if not unseen and not notices.has_unread(game, seat):
        return  # the usual case, which need not wait for the lock
    with transaction.atomic():
        now = store.lock(game.pk)
        if (now.move_count, now.status) == (game.move_count, game.status):
            notices.mark_seen(game, seat.player)
            Clock.objects.filter(game=game, seat=seat).update(seen=True)
