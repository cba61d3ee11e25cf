"""Drawing the board: the whole page, or the parts of it that a request has changed."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _

from games.core.http import HtmxHttpRequest
from games.players.visitors import visitor_of
from games.tables.models import Game, Seat
from games.tables.seats import is_host, seat_of
from games.tables.shared_devices import OPEN, Holder, open_mark, who_holds_device
from games.tree import drafts, presence
from games.tree.board import Board
from games.tree.choosing import Choosing
from games.tree.drafts import Draft
from games.tree.flights import flights_since
from games.tree.moments import moments_since

# The form fields that are kept across the redirect when the browser has no JavaScript.
KEPT = ("seat", "seen", "row", "pay", "set", "note")
NOTES = {
    "busy": _("The coach is busy. Please try again in a moment."),
    "stale": _("That move was not played, because the game had moved on. This is the board now."),
    "overtaken": _("The game moved on while you were choosing. This is the board now."),
    "illegal": _("That move was not played, because these cards do not allow it."),
}


def page(request: HtmxHttpRequest, game: Game, form: QueryDict | None = None) -> HttpResponse:
    form = form or request.POST or request.GET
    own = seat_of(game, visitor_of(request))
    holder = who_holds_device(request, game, own, form)
    board = Board(game, holder.seat)
    looked = holder.seat is not None and _opened_by_hand(request, game)
    if holder.seat and looked:
        presence.saw(game, holder.seat, board.clock)
    context = {**_context(request, board, holder, form), "looked": looked, "visitors_seat": own}
    return _no_store(render(request, "tree/board.html", context))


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
    *,
    holder: Holder | None = None,
    last_look: Board | None = None,
    **shown: object,
) -> HttpResponse:
    """Respond to an open board with the parts that have changed.

    `seat` is the visitor's, and `form` holds the board's state. The rest is for the templates.
    """
    if not request.htmx:
        kept = [(name, value) for name in KEPT for value in form.getlist(name)]
        query = f"?{urlencode(kept)}" if form.get("note") else ""
        return HttpResponseRedirect(game.get_absolute_url() + query)
    holder = holder or who_holds_device(request, game, seat, form)
    board = Board(game, holder.seat, seats)
    # The log is half of the board's bytes, so it is sent only to a page that is showing it.
    is_news = {form.get("stamp"), form.get("more", board.stamp)} != {board.stamp}
    if request.method == "GET" and not (is_news or form.get("tap")):
        return _no_store(HttpResponse(status=204))
    context = {**_context(request, board, holder, form), "is_news": is_news, **shown}
    if (seen := drafts.number(form.get("seen"))) is not None:
        context |= {**new_since(last_look or board, seen), "last_look": last_look}
    return _no_store(render(request, "tree/_changes.html", context))


def after_move(
    request: HtmxHttpRequest, game: Game, mover: Seat, form: QueryDict, seats: list[Seat] | None
) -> HttpResponse:
    """If the move has put the mover's hand away, they first get a last look at what it did."""
    holder = who_holds_device(request, game, mover, form)
    last_look = Board(game, mover, seats) if holder.is_put_away and not game.has_ended else None
    return changes(request, game, mover, form, seats, holder=holder, last_look=last_look)


def new_since(board: Board, seen: int) -> dict[str, Any]:
    """The moves that a page has not shown yet: in words, as flights and as moments."""
    return {
        "new_moves": board.moves_from(max(seen, len(board.view.log) - len(board.seats))),
        "flights": flights_since(board.view, seen),
        "moments": moments_since(board.view, seen, board.names),
    }


def _no_store(response: HttpResponse) -> HttpResponse:
    patch_cache_control(response, private=True, no_store=True)
    return response


def _context(request: HttpRequest, board: Board, holder: Holder, form: QueryDict) -> dict[str, Any]:
    view, visitor, tap = board.view, visitor_of(request), form.get("tap", "")
    note = "" if tap else form.get("note", "")
    draft = drafts.read(form) if drafts.number(form.get("seat")) == view.seat else Draft()
    before = Draft()
    if board.my_turn and board.same_turn_as(drafts.number(form.get("seen"))):
        before = draft if draft.fits(view) and not draft.next_to_pay else Draft()
        draft = drafts.after_tap(before, view, tap)
    else:
        note = note or ("overtaken" if draft else "")
        draft, tap = Draft(), ""
    refused = tap.startswith("card-") and draft == before
    fields = [
        ("seat", "" if view.seat is None else view.seat),
        ("seen", board.game.move_count),
        ("stamp", board.stamp),
    ]
    if holder.seat and holder.is_passed_around:
        fields.append((OPEN, open_mark(board.game, holder.seat)))
    return {
        "game": board.game,
        "holder": holder,
        "my_seat": board.me,
        "is_host": is_host(board.game, visitor, board.me),
        "own_seat": board.me is not None and board.me.player == visitor.player,
        "unfolded": "more" in form,
        "view": view,
        "board": board,
        "draft": draft,
        "choosing": Choosing(view, draft, board.known, refused) if board.my_turn else None,
        "note": note if note in NOTES else "",
        "note_text": NOTES.get(note),
        "fields": fields,
    }
