"""Storing a take."""

from django.db import transaction
from django.utils import timezone

from games.bots.door.search import result_of
from games.calendar import notices
from games.calendar.days import today_for
from games.calendar.models import Door, Try
from games.calendar.progress import progress_of
from games.players.models import Player
from games.rules.tree import Move, Position
from games.rules.tree import door as rules
from games.tables.store import StaleMoveError


@transaction.atomic
def take(player: Player, door: Door, number: int, seen: int, move: Move) -> Try:
    """Play `move` after the first `seen` takes of try `number`, and return that try.

    Sending the same take again changes nothing. Raises StaleMoveError or IllegalMoveError.
    """
    # The player's row is the lock, since a try has no row before its first take.
    still_here = Player.objects.filter(pk=player.pk, deleted=False, merged_into=None)
    if not still_here.select_for_update(no_key=True).first():
        raise StaleMoveError
    progress = progress_of(player, door)
    this = next((each for each in progress.tries if each.number == number), None)
    if this and this.takes[seen:] == [move.as_record()]:
        return this
    this = this or Try(player=player, door=door, number=number, late=today_for(player) > door.day)
    if progress.is_over or (number, seen) != (progress.next_number, len(this.takes)):
        raise StaleMoveError
    set_position(this, rules.apply(door.after(this.takes), move))
    this.save()
    if not progress.tries:
        notices.door_opened(player, door.day)
    return this


def check_first(door: Door, number: int, seen: int, move: Move) -> None:
    """Raise as `take` would for someone who has not played this door."""
    if (number, seen) != (1, 0):
        raise StaleMoveError
    rules.apply(door.after([]), move)


def set_position(this: Try, position: Position) -> None:
    """Write into a try, without saving it, the position that it has reached."""
    this.takes = [event.move.as_record() for event in position.log]
    if position.over:
        this.finished_at, this.vp = timezone.now(), result_of(position.hands[0])
        this.stars = rules.stars_for(this.vp, position.target)
