"""Reading a leaderboard. It reads stored totals only, so its cost ignores the number of games."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import F, Func, Q, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.players.models import Circle, Player
from games.standings.models import ALL_TIME, SITE, Removal, Standing, circle_board, own_board
from games.standings.names import told_apart
from games.standings.ratings import PROVISIONAL_GAMES
from games.tables.models import Kind
from games.ui.prepared import Slot, prepared

PAGE_SIZE = 20


class Measure(NamedTuple):
    label: str | Promise
    kind: str = ""  # if only one game has it
    then: str = "-wins"  # orders those who share a rank


MEASURES = {
    "rating": Measure(_("Rating")),
    "wins": Measure(_("Wins"), then="-bot_wins"),
    "games": Measure(_("Games")),
    "best_streak": Measure(_("Longest streak")),
    "total_vp": Measure(_("Total VP"), Kind.TREE),
    "best_vp": Measure(_("Most VP in a game"), Kind.TREE),
    "best_score": Measure(_("Best single score"), Kind.TREE),
    "median_ms": Measure(_("Median reaction"), Kind.RUSH),
}


class Row(NamedTuple):
    rank: int | None  # None for a row that has no figure, or that others cannot see
    is_you: bool
    measure: str
    figure: int | None
    provisional: bool
    name: str
    player_id: int
    avatar: str
    kind: str
    rating: int | None
    rated_games: int
    games: int
    wins: int
    streak: int
    best_streak: int
    total_vp: int
    best_vp: int
    best_score: int
    median_ms: int | None
    bot_games: int
    bot_wins: int


TOTALS = Row._fields[Row._fields.index("kind") :]
COLUMNS = ("player__name", "player_id", "player__avatar", *TOTALS)
Scope = Literal["site", "circle", "own"]


class Listing(NamedTuple):
    rows: list[Row]  # with the viewer's own, even if it belongs on another page
    has_more: bool


@dataclass(frozen=True)
class Leaderboard:
    scope: Scope
    key: str
    circle_id: int | None = None

    @classmethod
    def of_site(cls) -> "Leaderboard":
        return cls("site", SITE)

    @classmethod
    def of_circle(cls, circle: Circle) -> "Leaderboard":
        return cls("circle", circle_board(circle.pk), circle.pk)

    @classmethod
    def of_player(cls, player: Player) -> "Leaderboard":
        return cls("own", own_board(player.pk))

    def measures(self, kind: str) -> dict[str, Measure]:
        """What it can be ranked by, the usual measure first."""
        return {
            name: measure
            for name, measure in MEASURES.items()
            if measure.kind in ("", kind) and (self.scope, name) != ("own", "rating")
        }

    def first_season(self, kind: str) -> int | None:
        found = _first_season().rows(board=self.key, kind=kind)
        return found[0][0] if found else None

    def listing(
        self, kind: str, season: int, measure: str, viewer: Player | None, page: int = 1
    ) -> Listing:
        which = {"board": self.key, "kind": kind, "season": season, "circle": self.circle_id}
        start, column = (page - 1) * PAGE_SIZE, COLUMNS.index(measure)

        def rank_of(figure: int | None) -> int | None:
            if figure is None:
                return None
            return int(_better(self.scope, measure).rows(figure=figure, **which)[0][0]) + 1

        found = _ranked(self.scope, measure, start, start + PAGE_SIZE + 1).rows(**which)
        ranks: dict[int | None, int | None] = {None: None}
        if start and found:  # its first rank may be shared with the page before
            ranks[found[0][column]] = rank_of(found[0][column])
        ranked = [
            (ranks.setdefault(each[column], position), each)
            for position, each in enumerate(found[:PAGE_SIZE], start + 1)
        ]
        if viewer and all(each[1] != viewer.pk for _rank, each in ranked):
            for own in _own_row().rows(player=viewer.pk, **which):
                hidden = self.scope == "site" and not viewer.on_leaderboards
                rank = None if hidden else rank_of(own[column])
                ranked.insert(0 if rank and rank <= start else len(ranked), (rank, own))
        return Listing(_rows(ranked, measure, viewer, self.circle_id), len(found) > PAGE_SIZE)


def in_order(rows: QuerySet[Standing], measure: str, gaps: bool = True) -> QuerySet[Standing]:
    """Where `gaps` says that no rating is missing, PostgreSQL can read the order from an index."""
    first: Any = f"-{measure}"
    if measure == "median_ms":
        first = F(measure).asc(nulls_last=True)
    elif measure == "rating" and gaps:
        first = F(measure).desc(nulls_last=True)
    return rows.order_by(first, MEASURES[measure].then, "player_id")


def _rows(
    ranked: list[tuple[int | None, Any]], measure: str, viewer: Player | None, circle_id: int | None
) -> list[Row]:
    names = told_apart({each[1]: each[0] for _rank, each in ranked}, circle_id)
    figure, rated_games = COLUMNS.index(measure), COLUMNS.index("rated_games")
    return [
        Row(
            rank,
            viewer is not None and each[1] == viewer.pk,
            measure,
            each[figure],
            each[rated_games] < PROVISIONAL_GAMES,
            names[each[1]],
            *each[1:],
        )
        for rank, each in ranked
    ]


def usual_leaderboard(player: Player, kind: str) -> tuple[str, Scope]:
    """The game that they played last, unless `kind` is given, and a board that has them on it."""
    rows = _played().rows(player=player.pk, own=own_board(player.pk))
    kind = kind or (rows[0][0] if rows else "")
    return kind, "site" if not rows or ((kind, SITE) in rows and player.on_leaderboards) else "own"


def _everyone() -> QuerySet[Standing]:
    return Standing.objects.filter(board=Slot("board"), kind=Slot("kind"), season=Slot("season"))


def _hidden(scope: Scope, of: str = "") -> Q:
    """The players whom a board leaves out. `of` is the path from a row to its player."""
    hidden = Q(**{f"{of}deleted": True}) | Q(**{f"{of}banned": True})
    # A merged guest is still a row if they sat at a table beside their own account.
    hidden |= Q(**{f"{of}merged_into__isnull": False})
    if scope == "site":
        hidden |= Q(**{f"{of}on_leaderboards": False})
    elif scope == "circle":
        removed = Removal.objects.filter(circle=Slot("circle")).values("player")
        hidden |= Q(**{f"{of}pk__in": removed})
    return hidden


@prepared
def _ranked(scope: Scope, measure: str, start: int, stop: int) -> QuerySet[Any, Any]:
    listed = _everyone().exclude(_hidden(scope, "player__"))
    return in_order(listed, measure, gaps=scope != "site").values_list(*COLUMNS)[start:stop]


@prepared
def _better(scope: Scope, measure: str) -> QuerySet[Any, Any]:
    """How many rank higher. With no join, this counts along an index."""
    better = {f"{measure}__{'lt' if measure == 'median_ms' else 'gt'}": Slot("figure")}
    rows = _everyone().filter(**better).exclude(player__in=Player.objects.filter(_hidden(scope)))
    return rows.values_list(Func("player", function="COUNT"))


@prepared
def _own_row() -> QuerySet[Any, Any]:
    return _everyone().filter(player=Slot("player")).values_list(*COLUMNS)


@prepared
def _first_season() -> QuerySet[Any, Any]:
    rows = Standing.objects.filter(board=Slot("board"), kind=Slot("kind"), season__gt=ALL_TIME)
    return rows.order_by("season").values_list("season")[:1]


@prepared
def _played() -> QuerySet[Any, Any]:
    mine = Q(board=SITE) | Q(board=Slot("own"))
    rows = Standing.objects.filter(mine, player=Slot("player"), season=ALL_TIME)
    return rows.order_by("-played_at").values_list("kind", "board")
