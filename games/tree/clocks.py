"""Starting, stopping and moving the clock of a turn. Callers have locked the game."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.jobs.pulse import INTERVAL, OUTAGE
from games.jobs.queue import TASKS, cancel
from games.notices.quiet import before_quiet_hours
from games.players.models import Player
from games.rules.tree import Position
from games.tables.models import Game, Seat
from games.tree import paces
from games.tree.models import Clock
from games.tree.seats import people_in

BOT_PAUSE = timedelta(seconds=1.6)  # a little longer than the cards of a move take to fly
REMIND_AT = 0.8  # of the time allowed
REMIND_NO_SOONER = 0.05  # the earliest that quiet hours may move a reminder to

# tasks.py declares these tasks. It imports this module, so they are referred to by name here.
MOVE_TASK = "tree.move"
REMIND_TASK = "tree.remind"


def holiday_end(player: Player) -> datetime | None:
    """When this player's holiday ends, if they are on one."""
    current = player.holidays.filter(ends_at__gt=timezone.now())
    return max(current.values_list("ends_at", flat=True), default=None)


def start(game: Game, position: Position, seats: Sequence[Seat]) -> Clock:
    assert position.turn is not None
    paces.keep_zone(game)
    seat, pace, runs_from = seats[position.turn], paces.pace_of(game), timezone.now()
    present = [each for each in people_in(seats) if not each.presence.away]
    if seat not in present:
        mode, allowed = Clock.Mode.PAUSE, BOT_PAUSE if present else timedelta()
    else:
        mode = Clock.Mode.OPEN if pace is paces.NO_LIMIT else Clock.Mode.DEADLINE
        allowed = paces.time_for_turn(game, position, len(present))
        if pace.holidays and seat.player:
            runs_from = holiday_end(seat.player) or runs_from
    _end_turn(game)
    clock = Clock(
        game=game, seat=seat, mode=mode, allowed=allowed, runs_from=runs_from, left=allowed
    )
    save_and_schedule(clock)
    for each in seats:
        each.to_play, each.due_at = each is seat, clock.due_at if each is seat else None
    return clock


def stop(game: Game) -> None:
    _end_turn(game)
    cancel(f"{MOVE_TASK}:{game.pk}", f"{REMIND_TASK}:{game.pk}")


def _end_turn(game: Game) -> None:
    Clock.objects.filter(game=game).delete()
    game.seats.filter(to_play=True).update(to_play=False, due_at=None)


def save_and_schedule(clock: Clock) -> None:
    """Store the clock, and schedule the deadline and the reminder that follow from it."""
    clock.save()
    Seat.objects.filter(pk=clock.seat_id).update(to_play=True, due_at=clock.due_at)
    _schedule(MOVE_TASK, clock, None if clock.mode == Clock.Mode.OPEN else clock.runs_out_at)
    _schedule(REMIND_TASK, clock, reminder_time(clock))


def _schedule(task: str, clock: Clock, when: datetime | None) -> None:
    key = f"{task}:{clock.game_id}"
    if when:
        TASKS[task].schedule(key, when, game_id=clock.game_id)
    else:
        cancel(key)


def reminder_time(clock: Clock) -> datetime | None:
    if clock.due_at is None or clock.reminded or clock.seat.player is None:
        return None
    began = clock.due_at - clock.allowed
    earliest = max(began + clock.allowed * REMIND_NO_SOONER, clock.runs_from)
    when = max(began + clock.allowed * REMIND_AT, earliest)
    return before_quiet_hours(clock.seat.player, when, earliest)


def hold_until(clock: Clock, when: datetime) -> None:
    """Stop the clock now, and let it run again from `when` with the time that it had left."""
    spent = max(timezone.now() - clock.runs_from, timedelta())
    clock.left, clock.runs_from = max(clock.left - spent, timedelta()), when
    save_and_schedule(clock)


def set_back(clock: Clock, by: timedelta) -> None:
    """Keep the time that was left when the system's clock was set back `by` this much."""
    now = timezone.now()
    # A start beyond the last heartbeat is a holiday's end, which is a date and stays. One that has
    # only just passed was made after the jump.
    if clock.runs_from <= now + by + OUTAGE and not now - INTERVAL < clock.runs_from <= now:
        clock.runs_from = min(clock.runs_from - by, now)
    save_and_schedule(clock)


def give_back(clock: Clock, began: datetime, ended: datetime) -> bool:
    """Give back the time that the clock ran between these moments. False if there was none."""
    lost = ended - max(began, clock.runs_from)
    if lost <= timedelta():
        return False
    clock.runs_from += lost
    save_and_schedule(clock)
    return True
