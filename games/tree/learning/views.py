from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import reswap, retarget

from games.core.http import HtmxHttpRequest, go_to
from games.limits.rates import HINTS
from games.players.double_taps import once
from games.players.visitors import may_start_alone, must_ask_who, visitor_of, welcome_guest
from games.rules.tree import RULES, Score, Take
from games.tables.models import Game, Seat
from games.tables.seats import seat_of
from games.tables.shared_devices import pick_up_posted_seat
from games.tree import drafts, pages
from games.tree.board import Board
from games.tree.ladder.offers import offer_after
from games.tree.learning import thinking, words
from games.tree.learning.guided import start_guided
from games.tree.learning.hint_reasons import hint_reason
from games.tree.learning.models import Review
from games.tree.learning.report import report
from games.tree.learning.tasks import begin_review, has_stalled
from games.tree.views import seat_required


@require_POST
@once
def guided(request: HttpRequest) -> HttpResponse:
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    return redirect(start_guided(visitor_of(request).player or welcome_guest(request)))


@seat_required
def hint(request: HtmxHttpRequest, game: Game, seat: Seat) -> HttpResponse:
    """The board with the coach's move filled in. Nothing is played until the player confirms."""
    board = Board(game, seat)
    if not board.solo:
        messages.warning(request, _("Hints are only for games against bots."))
    if not board.solo or must_ask_who(request):
        return go_to(request, game.get_absolute_url())
    form = request.POST.copy()
    if not board.my_turn or drafts.number(form.get("seen")) != game.move_count:
        return pages.changes(request, game, seat, form)
    HINTS.spend(seat.player_id)
    if (move := thinking.advise(board.view)) is None:
        form["note"] = "busy"
        return pages.changes(request, game, seat, form)
    assert isinstance(move, Take | Score), "a skip is played for the player"
    form["tap"] = drafts.offer(move)
    if not request.htmx:
        query = urlencode({name: form[name] for name in ("seat", "seen", "tap")})
        return redirect(f"{game.get_absolute_url()}?{query}")
    advice = {"lines": words.advice(move, board.view), "reason": hint_reason(move, board.view)}
    return pages.changes(request, game, seat, form, hint=advice)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HtmxHttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug, kind=RULES.name)
    seat = seat_of(game, visitor_of(request))
    if "seat" in request.POST and game.has_ended:
        seat = pick_up_posted_seat(request, game)
    if seat is None or not game.has_ended or not game.move_count:
        messages.info(request, _("Each player can open their own review once the game has ended."))
        return go_to(request, game.get_absolute_url())
    if request.method == "POST":
        begin_review(seat)
        return redirect("learning:review", slug)
    found = Review.objects.filter(seat=seat).first()
    context = {"game": game, "review": found, **(report(found) if found and found.done else {})}
    if seat.player == visitor_of(request).player:  # the next game would be the visitor's
        context["offer"] = offer_after(game, seat)
    is_thinking = bool(found and not found.done)
    context["stalled"] = stalled = is_thinking and has_stalled(seat)
    if not request.htmx:
        return render(request, "learning/review.html", context)
    if is_thinking and not stalled:
        return render(request, "learning/_progress.html", context)
    template = "learning/_stalled.html" if stalled else "learning/_report.html"
    response = render(request, template, context)
    return reswap(retarget(response, "#review"), "innerHTML")
