"""Making a review. Each job judges one position, so reviews share workers and survive restarts."""

from datetime import timedelta

from django.db import transaction

from games.bots import coach
from games.bots.tree import choose
from games.bots.tree.process_pool import run_in_pool
from games.jobs.models import Job
from games.jobs.queue import task
from games.rules.tree import Move, View
from games.tables import store
from games.tables.models import Seat
from games.tree.learning.chances import level_of_people
from games.tree.learning.lessons import is_same
from games.tree.learning.models import Review
from games.tree.learning.thinking import HINTER
from games.tree.log_entries import stand_in_moves
from games.tree.seats import number_of

THINKING_SECONDS = 60
STALLED_AT = 3  # tries at one position. One failure is often only a restarted process


@transaction.atomic
def begin_review(seat: Seat) -> None:
    """Start the review of a seat, or try a stalled one again now. The game must have ended."""
    defaults = {"total": seat.game.move_count + 1, "level": level_of_people(seat)}
    _, is_new = Review.objects.get_or_create(seat=seat, defaults=defaults)
    if is_new or has_stalled(seat):
        _schedule(seat.pk)


def has_stalled(seat: Seat) -> bool:
    """Whether the review's job keeps failing. It is still retried, but ever more rarely."""
    return Job.objects.filter(key=_key(seat.pk), attempts__gte=STALLED_AT).exists()


def _key(seat_id: int) -> str:
    return f"learning.review:{seat_id}"


def _schedule(seat_id: int) -> None:
    judge_next.schedule(_key(seat_id), seat_id=seat_id)


# The lease covers two questions: for each, the wait for a free process and then the thinking.
@task("learning.review", lane="slow", lease=timedelta(seconds=4 * THINKING_SECONDS + 10))
def judge_next(seat_id: int) -> None:
    review = Review.objects.select_related("seat__game").filter(seat_id=seat_id).first()
    if review is None or review.done:
        return
    game, number = review.seat.game, len(review.turns)
    view, move = coach.questions(store.record_of(game), number_of(review.seat))[number]
    if number in stand_in_moves(game) or number < game.copied_moves:
        move = None  # nobody is blamed for a move that they did not choose in this game
    verdict = run_in_pool(coach.judge, view, move, timeout=THINKING_SECONDS)
    # A review thinks for longer than a hint, so it may disagree with a hint that was followed.
    if move and verdict["mistake"] and _is_hint(move, view):
        verdict["mistake"] = None
    with transaction.atomic():
        review = Review.objects.select_for_update().filter(seat_id=seat_id).first()
        if review and len(review.turns) == number:  # a job may run twice
            review.turns.append(verdict)
            review.save()
        if review and not review.done:
            _schedule(seat_id)


def _is_hint(move: Move, view: View) -> bool:
    hint = run_in_pool(choose, HINTER, view, timeout=THINKING_SECONDS)
    return is_same(move, hint)
