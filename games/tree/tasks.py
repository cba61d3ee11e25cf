"""What happens when nobody taps anything: bots' moves, deadlines and reminders."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.bots import teacher
from games.bots.tree.process_pool import choose_in_pool
from games.jobs.queue import task
from games.players.models import Player
from games.rules.tree import view
from games.tables import store
from games.tables.updates import announce
from games.tree import clocks, notices, turns
from games.tree.models import Clock
from games.tree.paces import SITTING, pace_of

STAND_IN = "reindeer"


def _run_out(game_id: int) -> Clock | None:
    """The game's clock, if it says that a bot should play now."""
    running = Clock.objects.exclude(mode=Clock.Mode.OPEN).select_related("game", "seat")
    clock = running.filter(game_id=game_id).first()
    return clock if clock and clock.runs_out_at <= timezone.now() else None


@task(clocks.MOVE_TASK, lane="think")
def move(game_id: int) -> None:
    """Play the move of a bot or stand-in, if the clock has run out.

    Every change to a clock schedules this task again, so a run that is out of date can just stop.
    """
    if (clock := _run_out(game_id)) is None:
        return
    game, seat = clock.game, clock.seat
    bots_view = view(store.position_of(game), seat.number)
    if seat.bot == teacher.NAME:
        chosen = teacher.choose(bots_view)
    else:
        chosen = choose_in_pool(seat.bot or STAND_IN, bots_view, secrets.randbits(32))
    with transaction.atomic():
        # While the bot thought, the player may have moved, come back or gone on holiday.
        if store.lock(game_id).move_count == game.move_count and _run_out(game_id):
            turns.play(game, game.move_count, chosen, stand_in=not seat.bot)


@task(clocks.REMIND_TASK)
@transaction.atomic
def remind(game_id: int) -> None:
    if not Clock.objects.filter(game_id=game_id).exists():
        return
    game = store.lock(game_id)
    clock = Clock.objects.filter(game=game).first()
    if clock is None or (when := clocks.reminder_time(clock)) is None:
        return
    if when > timezone.now():  # a new turn has begun, or the player's quiet hours have changed
        clocks.save_and_schedule(clock)
        return
    clock.reminded = True
    clock.save()
    # At 2 minutes a turn, a player who has seen the turn can see its countdown and needs no notice.
    if not (clock.seen and pace_of(game) is SITTING):
        notices.reminder(game, clock)


def look_again_at_reminders(player: Player, **kwargs: object) -> None:
    """Run the player's pending reminders now, so that each reschedules for the new quiet hours."""
    waiting = Clock.objects.filter(seat__player=player, mode=Clock.Mode.DEADLINE, reminded=False)
    for game_id in waiting.values_list("game_id", flat=True):
        remind.schedule(f"{remind.name}:{game_id}", game_id=game_id)


def give_time_back(began: datetime, ended: datetime, **kwargs: object) -> None:
    people = Clock.objects.exclude(mode=Clock.Mode.PAUSE)
    for game_id in list(people.order_by("game_id").values_list("game_id", flat=True)):
        game = store.lock(game_id)
        if (clock := people.filter(game=game).first()) and clocks.give_back(clock, began, ended):
            announce(game)


def set_clocks_back(by: timedelta, **kwargs: object) -> None:
    for game_id in list(Clock.objects.order_by("game_id").values_list("game_id", flat=True)):
        game = store.lock(game_id)
        if clock := Clock.objects.filter(game=game).first():
            clocks.set_back(clock, by)
            announce(game)
