"""A player's profile, holding only what the viewer could also read on a leaderboard."""

from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.players.models import Player
from games.standings.charts import Chart, Series, line_chart
from games.standings.models import ALL_TIME, SITE, Standing, Step, own_board
from games.standings.names import people_named
from games.standings.ratings import PROVISIONAL_GAMES
from games.standings.roster import Person
from games.tables.kinds import KINDS

CHARTED_GAMES = 60
RIVALS = 20


class Rating(NamedTuple):
    standing: Standing  # on the site's board, or a circle's
    provisional: bool
    charted: bool


class Rival(NamedTuple):
    person: Person
    you_ahead: int
    they_ahead: int


class Section(NamedTuple):
    kind: str
    title: str
    records: Standing
    ratings: list[Rating]
    chart: Chart | None
    rivals: list[Rival]


def sections_of(player: Player, viewer: Player | None, chart_of: str = "") -> list[Section]:
    """One section for each kind of game. `chart_of` picks the rating: "site" or a circle's slug."""
    visible = Q(pk=None)
    if player.on_leaderboards or player == viewer:
        visible |= Q(board=SITE)
    if viewer:
        shared = viewer.circles.exclude(removals__player=player)
        visible |= Q(board=own_board(viewer.pk)) | Q(circle__in=shared)
    rows = player.standings.filter(visible, season=ALL_TIME).select_related("circle")
    standings = list(rows.order_by("-played_at", "board"))
    sections = []
    for kind in KINDS:
        if of_kind := [row for row in standings if row.kind == kind]:
            sections.append(_section(kind, of_kind, player, viewer, chart_of))
    return sections


def _section(
    kind: str, rows: list[Standing], player: Player, viewer: Player | None, chart_of: str
) -> Section:
    rated = [row for row in rows if row.rating is not None]
    chosen = [row for row in rated if (row.circle.slug if row.circle else SITE) == chart_of]
    charted = next(iter(chosen or rated), None)
    together = next((row for row in rows if row.board != SITE and not row.circle_id), None)
    return Section(
        kind,
        str(KINDS[kind].label),
        together if together and player == viewer else charted or together or rows[0],
        [Rating(row, row.rated_games < PROVISIONAL_GAMES, row is charted) for row in rated],
        _chart(charted) if charted else None,
        _rivals(kind, player, viewer) if viewer and together else [],
    )


def _chart(standing: Standing) -> Chart | None:
    steps = Step.objects.filter(
        result__player=standing.player_id, result__kind=standing.kind, circle=standing.circle_id
    ).order_by("-result")
    points = list(steps.values_list("result__ended_at", "rating", "change")[:CHARTED_GAMES])[::-1]
    if not points:
        return None
    days = [date_format(timezone.localtime(at), "DATE_FORMAT") for at, _rating, _change in points]
    ratings = [points[0][1] - points[0][2], *(rating for _at, rating, _change in points)]
    title = _("%(game)s: rating on the site")
    if standing.circle:
        title = _("%(game)s: rating in %(circle)s")
    title %= {"game": standing.get_kind_display(), "circle": standing.circle}
    start = _("Start") if standing.rated_games <= CHARTED_GAMES else _("Earlier")
    return line_chart(title, _("Date"), [start, *days], [Series(_("Rating"), ratings)])


def _rivals(kind: str, player: Player, viewer: Player) -> list[Rival]:
    """The viewer's head-to-head record against `player`, or on their own profile, top opponents."""
    rows = Standing.objects.filter(board=own_board(viewer.pk), kind=kind, season=ALL_TIME)
    rows = rows.exclude(player=viewer) if player == viewer else rows.filter(player=player)
    by_games = rows.select_related("player").order_by(-(F("ahead") + F("behind")), "player_id")
    present = by_games.filter(player__deleted=False, player__banned=False, player__merged_into=None)
    found = list(present[:RIVALS])
    people = people_named(row.player for row in found)
    return [Rival(people[row.player_id], row.behind, row.ahead) for row in found]
