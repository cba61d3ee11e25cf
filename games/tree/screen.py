"""Christmas Tree on a big screen. It shows only what is public, whoever is signed in on it."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from games.core.http import number_in
from games.lobby.screens import big_screen
from games.rules.tree import RULES
from games.tables.models import Status
from games.tables.visits import Visit, table_view
from games.tree.board import Board
from games.tree.pages import new_since


@table_view
def screen(visit: Visit) -> HttpResponse:
    return big_screen(visit, _page)


def _page(visit: Visit) -> HttpResponse:
    board = Board(visit.game, None)
    context = {"game": visit.game, "board": board, "view": board.view}
    return render(visit.request, "tree/screen.html", context)


@table_view
def table(visit: Visit) -> HttpResponse:
    """The part that changes. It is sent after the last move too, which is shown like any other."""
    game, request = visit.game, visit.request
    if game.kind != RULES.name or game.status == Status.LOBBY:
        raise Http404
    board, seen = Board(game, None), number_in(request, "seen")
    if request.GET.get("stamp") == board.stamp:
        return HttpResponse(status=204)
    context = {"game": game, "board": board, "view": board.view}
    new_moves = {} if seen is None else new_since(board, seen)
    return render(request, "tree/screen.html#table", context | new_moves)
