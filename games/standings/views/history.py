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
from games.standings.models import own_board
from games.standings.roster import roster_of
from games.standings.views.access import members_only
from games.standings.views.choices import one_of, page_number
from games.tables.kinds import KINDS


@require_safe
def own_history(request: HttpRequest) -> HttpResponse:
    player = visitor_of(request).player
    if player is None:
        return render(request, "standings/history.html")
    filters = _own_filters(request, player)
    context = _listing(request, player, filters)
    context["circles"] = history.circles_of(player)
    context["opponents"] = history.opponents(own_board(player.pk), player, filters.opponent)
    return render(request, "standings/history.html", context)


def _own_filters(request: HttpRequest, player: Player) -> history.Filters:
    slug = request.GET.get("circle")
    circles = history.circles_of(player) if slug else []
    return history.Filters(
        kind=one_of(request, "game", KINDS),
        opponent=number_in(request, "opponent"),
        circle=next((pk for pk, its_slug, _name in circles if its_slug == slug), None),
        result=one_of(request, "result", ("won", "lost", "closed")),
    )


@require_safe
@members_only
def circle_history(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    kind, opponent = one_of(request, "game", KINDS), number_in(request, "opponent")
    context = _listing(request, player, history.Filters(kind, opponent, circle.pk), circle)
    context["opponents"] = history.players_in(roster_of(circle))
    return render(request, "standings/circle_history.html", context)


def _listing(
    request: HttpRequest, player: Player, filters: history.Filters, circle: Circle | None = None
) -> dict[str, object]:
    page = page_number(request)
    entries, has_more = history.page_of(player, filters, page, whole_circle=bool(circle))
    return {
        "circle": circle,
        "rows": entries,
        "page": page,
        "has_more": has_more,
        "filters": filters,
        "filtered": filters != history.Filters(circle=circle.pk if circle else None),
    }


@heavy(DOWNLOADS)
@require_safe
@player_required
def results_csv(request: HttpRequest, player: Player) -> HttpResponseBase:
    SPREADSHEETS.spend(player.pk)
    pieces = spreadsheet.csv_pieces(history.results_of(player, _own_filters(request, player)))
    response = attachment(pieces, "xmas-results.csv", "text/csv; charset=utf-8")
    response["Cache-Control"] = "private, no-store"
    return response
