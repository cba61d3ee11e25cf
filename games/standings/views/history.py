from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core.downloads import attachment
from games.core.http import number_in
from games.limits.heavy import DOWNLOADS, heavy
from games.limits.rates import SPREADSHEETS
from games.players.access import player_required
from games.players.models import Circle, Player
from games.players.visitors import visitor_of
from games.standings import history, spreadsheet
from games.standings.models import circle_board, own_board
from games.standings.views.access import members_only
from games.standings.views.choices import one_of, page_number
from games.tables.kinds import KINDS


@require_safe
def own_history(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    if player is None:
        return render(request, "standings/history.html")
    circles, slug = history.circles_of(player), request.GET.get("circle")
    filters = history.Filters(
        kind=one_of(request, "game", KINDS),
        opponent=number_in(request, "opponent"),
        circle=next((pk for pk, its_slug, _name in circles if its_slug == slug), None),
        result=one_of(request, "result", ("won", "lost", "closed")),
    )
    context = _listing(request, player, filters)
    context["circles"] = circles
    return render(request, "standings/history.html", context)


@require_safe
@members_only
def circle_history(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    kind, opponent = one_of(request, "game", KINDS), number_in(request, "opponent")
    context = _listing(request, player, history.Filters(kind, opponent, circle.pk), circle)
    return render(request, "standings/circle_history.html", context)


def _listing(
    request: HttpRequest, player: Player, filters: history.Filters, circle: Circle | None = None
) -> dict[str, object]:
    page = page_number(request)
    entries, has_more = history.page_of(player, filters, page, whole_circle=bool(circle))
    board = circle_board(circle.pk) if circle else own_board(player.pk)
    return {
        "circle": circle,
        "rows": entries,
        "page": page,
        "has_more": has_more,
        "filters": filters,
        "filtered": filters != history.Filters(circle=circle.pk if circle else None),
        "opponents": history.opponents(board, player, filters.opponent),
    }


@heavy(DOWNLOADS)
@require_safe
@player_required
def results_csv(request: HttpRequest, player: Player) -> HttpResponseBase:
    SPREADSHEETS.spend(player.pk)
    pieces = spreadsheet.csv_pieces(player.results.all())
    response = attachment(pieces, "xmas-results.csv", "text/csv; charset=utf-8")
    response["Cache-Control"] = "private, no-store"
    return response
