from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.players.access import player_required
from games.players.models import Circle, Player
from games.players.visitors import visitor_of
from games.standings import history, spreadsheet
from games.standings.models import circle_board, own_board
from games.standings.pieces import render_rows
from games.standings.views.access import members_only
from games.standings.views.choices import number, one_of, options, page_number
from games.tables.models import Kind


@require_safe
def own_history(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    if player is None:
        return render(request, "standings/history.html")
    circles = dict(player.circles.order_by("name").values_list("slug", "name"))
    filters = history.Filters(
        kind=one_of(request, "game", Kind.values),
        opponent=number(request, "opponent"),
        circle=one_of(request, "circle", circles),
        result=one_of(request, "result", ("won", "lost", "closed")),
    )
    ids = history.own_games(player, filters)
    context = _listing(request, player, ids, filters, own_board(player.pk))
    context["circles"] = options(circles.items(), filters.circle)
    return render(request, "standings/history.html", context)


@require_safe
@members_only
def circle_history(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    filters = history.Filters(one_of(request, "game", Kind.values), number(request, "opponent"))
    ids = history.circle_games(circle, filters)
    context = _listing(request, player, ids, filters, circle_board(circle.pk))
    return render(request, "standings/circle_history.html", {**context, "circle": circle})


def _listing(
    request: HttpRequest, player: Player, ids: Any, filters: history.Filters, board: str
) -> dict[str, object]:
    page = page_number(request)
    entries, has_more = history.page_of(ids, page, player)
    return {
        "rows": render_rows("standings/_history_row.html", entries),
        "page": page,
        "has_more": has_more,
        "filters": filters,
        "filtered": filters != history.Filters(),
        "kinds": options(Kind.choices, filters.kind),
        "opponents": options(history.opponents(board, player, filters.opponent), filters.opponent),
    }


@require_safe
@player_required
def results_csv(request: HttpRequest, player: Player) -> HttpResponse:
    return HttpResponse(
        spreadsheet.results_csv(player),
        content_type="text/csv; charset=utf-8",
        headers={
            "Content-Disposition": 'attachment; filename="xmas-results.csv"',
            "Cache-Control": "private, no-store",
        },
    )
