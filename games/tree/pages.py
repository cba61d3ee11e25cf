"""Drawing the board: the whole page, or the parts of it that a request has changed."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _

from games.core.http import HtmxHttpRequest, go_to
from games.players.visitors import must_ask_who, visitor_of
from games.rules.tree import SANTA
from games.tables.models import Game, Seat
from games.tables.seats import is_host, seat_of
from games.tree import drafts, presence
from games.tree.board import Board
from games.tree.drafts import Draft
from games.tree.flights import flights_since
from games.tree.previews import best_vp, preview

# The form fields that are kept across the redirect when the browser has no JavaScript.
KEPT = ("seat", "seen", "row", "pay", "set", "note")
NOTES = {
    "stale": _("That move was not played, because the game had moved on. This is the board now."),
    "overtaken": _("The game moved on while you were choosing. This is the board now."),
    "illegal": _("That move was not played, because these cards do not allow it."),
}


def page(request: HtmxHttpRequest, game: Game) -> HttpResponse:
    seat = seat_of(game, visitor_of(request))
    looked = seat is not None and _opened_by_hand(request, game)
    board = Board(game, seat)
    if seat and looked:
        presence.saw(game, seat, board.clock)
    context = _context(request, board, request.GET)
    return _no_store(render(request, "tree/board.html", {**context, "looked": looked}))


def _opened_by_hand(request: HtmxHttpRequest, game: Game) -> bool:
    """Whether a person opened this page. A forgotten lobby tab also loads it, at the start."""
    headers = request.META
    if "prefetch" in headers.get("HTTP_SEC_PURPOSE", "") or request.htmx:
        return False
    if headers.get("HTTP_SEC_FETCH_USER") == "?1" or "tap" in request.GET:
        return True
    reloaded = headers.get("HTTP_CACHE_CONTROL") in ("max-age=0", "no-cache")
    return not reloaded and game.get_absolute_url() not in headers.get("HTTP_REFERER", "")


def changes(
    request: HtmxHttpRequest,
    game: Game,
    seat: Seat | None,
    form: QueryDict,
    seats: list[Seat] | None = None,
) -> HttpResponse:
    """Respond to an open board with the parts that have changed. `form` holds the board's state."""
    if not request.htmx:
        kept = [(name, value) for name in KEPT for value in form.getlist(name)]
        query = f"?{urlencode(kept)}" if form.get("note") else ""
        return HttpResponseRedirect(game.get_absolute_url() + query)
    if not game.has_ended and must_ask_who(request):
        return go_to(request, game.get_absolute_url())  # that page asks who is playing first
    board = Board(game, seat, seats)
    is_news = board.stamp != form.get("stamp")
    # The log is half of the board's bytes, so it is sent only to a page that has unfolded it.
    more_is_news = board.stamp != form.get("more", board.stamp)
    if request.method == "GET" and not (is_news or more_is_news or form.get("tap")):
        return _no_store(HttpResponse(status=204))
    context = {**_context(request, board, form), "is_news": is_news, "more_is_news": more_is_news}
    if (seen := drafts.number(form.get("seen"))) is not None:
        context["flights"] = flights_since(board.view, seen)
        context["new_moves"] = board.moves_from(max(seen, len(board.view.log) - len(board.seats)))
    return _no_store(render(request, "tree/_changes.html", context))


def _no_store(response: HttpResponse) -> HttpResponse:
    patch_cache_control(response, private=True, no_store=True)
    return response


def _context(request: HttpRequest, board: Board, form: QueryDict) -> dict[str, Any]:
    view, tap, note = board.view, form.get("tap", ""), form.get("note", "")
    seen = drafts.number(form.get("seen"))
    before = draft = drafts.read(form) if drafts.number(form.get("seat")) == view.seat else Draft()
    if board.my_turn and board.same_turn_as(seen):
        before = draft if draft.fits(view) else Draft()
        draft = drafts.after_tap(before, view, tap)
    else:
        note = note or ("overtaken" if draft else "")
        draft, tap = Draft(), ""
    if note not in NOTES or form.get("tap") == "dismiss":
        note = ""
    ready = bool(draft) and draft.is_ready(view)
    # Sets filled in by "best" or a hint are shown without edit buttons, until the player asks.
    came_whole = tap.startswith(("best", "offer")) or (not tap and "whole" in form)
    whole = came_whole and ready and bool(draft.sets)
    return {
        "game": board.game,
        "my_seat": board.me,
        "is_host": is_host(board.game, visitor_of(request), board.me),
        "own_seat": board.me is not None and board.me.player == visitor_of(request).player,
        "unfolded": "more" in form,
        "view": view,
        "board": board,
        "draft": draft,
        "preview": preview(draft, view, board.names, board.known) if ready else None,
        "whole": whole,
        "best_vp": board.my_turn and best_vp(view.hand),
        "sets_to_add": draft.sets and drafts.sets_to_add(draft, view.hand),
        "spare": draft.left_of(view.hand) if draft else view.hand,
        "has_santas": SANTA in view.hand,
        "no_set": tap.startswith("card-") and draft == before and not draft.pay,
        "note": note,
        "note_text": NOTES.get(note),
        "fields": [
            ("seat", "" if view.seat is None else view.seat),
            ("seen", board.game.move_count),
            ("stamp", board.stamp),
            *([("note", note)] if note else []),
            *([("whole", "1")] if whole else []),
            *draft.fields,
        ],
    }
