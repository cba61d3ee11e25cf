"""Trying a costly move again on the board, and playing the game on from there."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.bots.tree.packed import as_play
from games.core.http import HtmxHttpRequest, go_to
from games.limits.rates import HINTS
from games.players.double_taps import once
from games.players.visitors import may_start_alone, visitor_of, welcome_guest
from games.rules.tree import RULES
from games.tables.models import Game, Status
from games.tables.seats import seat_of
from games.tree import drafts
from games.tree.board import Board
from games.tree.choosing import Choosing
from games.tree.drafts import Draft
from games.tree.learning import thinking
from games.tree.learning.models import Review
from games.tree.learning.playing_on import start_practice
from games.tree.learning.report import ACCEPTED, Moment, Reader
from games.tree.seats import seats_of


@dataclass(frozen=True)
class Retry:
    reader: Reader
    moment: Moment
    following: Moment | None

    @property
    def review(self) -> Review:
        return self.reader.review

    @property
    def url(self) -> str:
        return reverse("learning:retry", args=[self.review.seat.game.slug, self.moment.number])


def retry_view(
    view: Callable[[HtmxHttpRequest, Retry], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Call `view` if move `number` is one of the costly moves in the visitor's own review."""

    @wraps(view)
    def guarded(request: HtmxHttpRequest, slug: str, number: int) -> HttpResponse:
        game = get_object_or_404(Game, slug=slug, kind=RULES.name)
        seat = seat_of(game, visitor_of(request))
        review = Review.objects.filter(seat=seat).first() if seat else None
        if review and review.done:
            reader = Reader(review)
            ahead = [moment for moment in reader.moments() if moment.number >= number]
            if ahead and ahead[0].number == number:
                return view(request, Retry(reader, ahead[0], ahead[1] if ahead[1:] else None))
        return go_to(request, reverse("learning:review", args=[slug]))

    return guarded


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@retry_view
def retry(request: HtmxHttpRequest, this: Retry) -> HttpResponse:
    known = this.moment.view
    if request.method == "POST":
        draft = drafts.read(request.POST)
        verdict = _judge(this, draft)
        if not request.htmx:
            return redirect(f"{this.url}?{urlencode([('verdict', verdict), *draft.fields])}")
        return _page(request, this, draft, verdict)
    if "answer" in request.GET:
        return _page(request, this, this.moment.draft, "answer")
    sent, tap = drafts.read(request.GET), request.GET.get("tap", "")
    before = sent if sent.fits(known) and not sent.next_to_pay else Draft()
    draft = drafts.after_tap(before, known, tap)
    refused = tap.startswith("card-") and draft == before
    verdict = request.GET.get("verdict", "")  # after a plain form's redirect
    is_earned = verdict not in ACCEPTED or this.moment.solved
    return _page(request, this, draft, verdict if is_earned else "", refused)


@require_POST
@once
@retry_view
def practise(request: HtmxHttpRequest, this: Retry) -> HttpResponse:
    known, draft = this.moment.view, drafts.read(request.POST)
    if not draft.is_ready(known):
        return redirect(f"{this.url}?verdict=illegal")
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    player = visitor_of(request).player or welcome_guest(request)
    game = start_practice(this.review, player, len(known.log), draft.move(known.seat or 0))
    messages.info(request, _("This is practice, with the same cards as before. It does not count."))
    return redirect(game)


def _judge(this: Retry, draft: Draft) -> str:
    review, known = this.review, this.moment.view
    if not draft.is_ready(known):
        return "illegal"
    at, move = len(known.log), draft.move(known.seat or 0)
    if as_play(move) == as_play(this.reader.move_at(at)):
        return "played"
    HINTS.spend(review.seat.player_id)
    judged = thinking.judge_retry(known, move, review.turns[at]["mistake"])
    if judged is None:
        return "busy"
    if judged["verdict"] in ACCEPTED:
        review.solved = sorted({*(review.solved or ()), this.moment.number})
        review.save(update_fields=["solved"])
    return str(judged["verdict"])


def _page(
    request: HtmxHttpRequest, this: Retry, draft: Draft, verdict: str, refused: bool = False
) -> HttpResponse:
    board = _board_before(this)
    is_settled = verdict in (*ACCEPTED, "answer") and draft.is_ready(board.view)
    if verdict and verdict != "busy" and not is_settled:
        draft = Draft()
    context: dict[str, Any] = {
        "game": board.game,
        "board": board,
        "view": board.view,
        "my_seat": board.me,
        "moment": this.moment,
        "following": this.following,
        "draft": draft,
        "verdict": verdict,
        "choosing": None if is_settled else Choosing(board.view, draft, board.known, refused),
        "move_url": this.url,
        "answer_url": f"{this.url}?answer",
    }
    part = "#play" if request.htmx and request.method == "POST" else ""
    return render(request, f"learning/retry.html{part}", context)


def _board_before(this: Retry) -> Board:
    """The board as it was when the move was due. Nothing of it is saved."""
    known, game = this.moment.view, copy(this.review.seat.game)
    game.move_count, game.status = len(known.log), Status.PLAYING
    seats = seats_of(game)
    for seat in seats:
        seat.conduct = seat.conduct if seat.number in known.resigned else ""
        seat.presence.missed = 0
    return Board(game, this.review.seat, seats)
