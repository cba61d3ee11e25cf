"""Reading a leaderboard. It reads stored totals only, so its cost ignores the number of games."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.players.models import Circle, Player
from games.standings.models import SITE, Standing, circle_board, own_board
from games.standings.names import told_apart
from games.standings.ratings import PROVISIONAL_GAMES
from games.tables.models import Kind

PAGE_SIZE = 20
PRESENT = Q(player__deleted=False, player__banned=False)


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


class Listing(NamedTuple):
    rows: list[Row]  # with the viewer's own, even if it belongs on another page
    has_more: bool


@dataclass(frozen=True)
class Board:
    key: str
    listed: Q  # who is shown to others
    rated: bool = True

    @classmethod
    def of_site(cls) -> "Board":
        return cls(SITE, PRESENT & Q(player__on_leaderboards=True))

    @classmethod
    def of_circle(cls, circle: Circle) -> "Board":
        removed = Q(player__in=circle.removals.values("player"))
        return cls(circle_board(circle.pk), PRESENT & ~removed)

    @classmethod
    def of_player(cls, player: Player) -> "Board":
        return cls(own_board(player.pk), PRESENT, rated=False)

    def measures(self, kind: str) -> dict[str, Measure]:
        """What it can be ranked by, the usual measure first."""
        return {
            name: measure
            for name, measure in MEASURES.items()
            if measure.kind in ("", kind) and (self.rated or name != "rating")
        }

    def first_season(self, kind: str) -> int | None:
        rows = Standing.objects.filter(board=self.key, kind=kind, season__gt=0)
        return rows.order_by("season").values_list("season", flat=True).first()

    def listing(
        self, kind: str, season: int, measure: str, viewer: Player | None, page: int = 1
    ) -> Listing:
        everyone = Standing.objects.filter(board=self.key, kind=kind, season=season)
        listed = everyone.filter(self.listed)
        start = (page - 1) * PAGE_SIZE
        found = list(_values(in_order(listed, measure))[start : start + PAGE_SIZE + 1])
        found, has_more = found[:PAGE_SIZE], len(found) > PAGE_SIZE

        ranks: dict[int | None, int | None] = {None: None}
        if start and found:  # its first rank may be shared with the page before
            ranks[found[0][measure]] = _rank(listed, measure, found[0][measure])
        for position, each in enumerate(found, start + 1):
            each["rank"] = ranks.setdefault(each[measure], position)

        if viewer and all(each["player_id"] != viewer.pk for each in found):
            for own in _values(everyone.filter(player=viewer)):
                hidden = self.key == SITE and not viewer.on_leaderboards
                own["rank"] = None if hidden else _rank(listed, measure, own[measure])
                above = bool(start and found and own["rank"] and own["rank"] <= start)
                found.insert(0 if above else len(found), own)
        return Listing(_rows(found, measure, viewer), has_more)


def in_order(rows: QuerySet[Standing], measure: str) -> QuerySet[Standing]:
    first: Any = f"-{measure}"
    if measure == "median_ms":
        first = F(measure).asc(nulls_last=True)
    elif measure == "rating":
        first = F(measure).desc(nulls_last=True)
    return rows.order_by(first, MEASURES[measure].then, "player_id")


def _values(rows: QuerySet[Standing]) -> Any:
    return rows.values("player_id", "player__name", "player__avatar", *TOTALS)


def _rank(listed: QuerySet[Standing], measure: str, figure: int | None) -> int | None:
    if figure is None:
        return None
    better = "lt" if measure == "median_ms" else "gt"
    return listed.filter(**{f"{measure}__{better}": figure}).count() + 1


def _rows(found: list[dict[str, Any]], measure: str, viewer: Player | None) -> list[Row]:
    names = told_apart({each["player_id"]: each["player__name"] for each in found})
    return [
        Row(
            each["rank"],
            viewer is not None and each["player_id"] == viewer.pk,
            measure,
            each[measure],
            each["rated_games"] < PROVISIONAL_GAMES,
            names[each["player_id"]],
            each["player_id"],
            each["player__avatar"],
            *(each[name] for name in TOTALS),
        )
        for each in found
    ]
