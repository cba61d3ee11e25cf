from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.core.http import HtmxHttpRequest, number_in
from games.players.access import sign_in_first
from games.players.models import Circle, Player
from games.players.visitors import visitor_of
from games.standings.leaderboards import Leaderboard, usual_leaderboard
from games.standings.models import ALL_TIME
from games.standings.ratings import PROVISIONAL_GAMES
from games.standings.seasons import this_season
from games.standings.views.access import members_only
from games.standings.views.choices import one_of, page_number
from games.tables.kinds import KINDS
from games.tables.models import Status


@require_safe
def leaderboards(request: HtmxHttpRequest) -> HttpResponse:
    """Unless the query string chooses one, show the leaderboard with the viewer's latest game."""
    player = visitor_of(request).player
    if player is None and settings.XMAS_INVITE_ONLY:
        return sign_in_first(request, request.get_full_path())
    kind = one_of(request, "game", KINDS)
    which = one_of(request, "board", ("site", "own")) if player else "site"
    if player and not (kind and which):
        kind, usual = usual_leaderboard(player, kind)
        which = which or usual
    chosen = Leaderboard.of_player(player) if player and which == "own" else Leaderboard.of_site()
    context = _listing(request, player, chosen, kind or next(iter(KINDS)), this_season())
    return render(request, "standings/leaderboards.html", {**context, "which": which})


@require_safe
@members_only
def circle_leaderboards(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    kind = one_of(request, "game", KINDS)
    if not kind:
        latest = circle.games.filter(status=Status.FINISHED).order_by("-ended_at")
        kind = latest.values_list("kind", flat=True).first() or next(iter(KINDS))
    context = _listing(request, player, Leaderboard.of_circle(circle), kind, this_season(circle))
    return render(request, "standings/circle_leaderboards.html", {**context, "circle": circle})


def _listing(
    request: HttpRequest, player: Player | None, leaderboard: Leaderboard, kind: str, now: int
) -> dict[str, object]:
    measures = leaderboard.measures(kind)
    measure = one_of(request, "by", measures) or next(iter(measures))
    past = range(now - 1, (leaderboard.first_season(kind) or now) - 1, -1)
    season = number_in(request, "season", digits=4) or ALL_TIME
    seasons = {ALL_TIME: _("All time"), now: _("This season"), **{year: str(year) for year in past}}
    seasons.setdefault(season, str(season))
    page = page_number(request)
    rows, has_more = leaderboard.listing(kind, season, measure, player, page)
    yours = next((row for row in rows if row.is_you), None)
    return {
        "rows": rows,
        "yours": yours,
        "page": page,
        "has_more": has_more,
        "kind": KINDS[kind],
        "measure": measure,
        "season": season,
        "provisional_games": PROVISIONAL_GAMES,
        "seasons": seasons,
        "measures": measures,
    }
