"""Reading a leaderboard. It reads stored totals only, so its cost ignores the number of games."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from django.db.models import F, Q, QuerySet
from django.forms import model_to_dict
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.players.models import Circle, Player
from games.standings.models import ALL_TIME, SITE, Standing, circle_board, own_board
from games.standings.names import distinct_names
from games.standings.roster import Person, roster_of
from games.tables.kinds import KINDS

PAGE_SIZE = 20


class RankingMeasure(NamedTuple):
    label: str | Promise
    needs: str = ""  # the flag of `GameKind` that a game needs to have this measure
    then: str = "-wins"  # orders those who share a rank


MEASURES = {
    "rating": RankingMeasure(_("Rating")),
    "wins": RankingMeasure(_("Wins"), then="-bot_wins"),
    "games": RankingMeasure(_("Games")),
    "best_streak": RankingMeasure(_("Longest streak")),
    "total_vp": RankingMeasure(_("Total VP"), "has_vp"),
    "best_vp": RankingMeasure(_("Most VP in a game"), "has_vp"),
    "best_score": RankingMeasure(_("Best single score"), "has_best_scores"),
    "median_ms": RankingMeasure(_("Median reaction"), "has_reactions"),
}


class Row(NamedTuple):
    rank: int | None  # None for a row that has no figure, or that others cannot see
    is_you: bool
    name: str
    figure: int | None  # the one that the leaderboard is ranked by
    standing: Standing

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """Everything that the row can show, as the key of its cached HTML."""
        totals = model_to_dict(self.standing, exclude=["reactions"])
        return self.rank, self.is_you, self.name, self.standing.player.avatar, totals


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

    def measures(self, kind: str) -> dict[str, RankingMeasure]:
        """What it can be ranked by, the usual measure first."""
        return {
            name: measure
            for name, measure in MEASURES.items()
            if (not measure.needs or getattr(KINDS[kind], measure.needs))
            and (self.scope, name) != ("own", "rating")
        }

    def first_season(self, kind: str) -> int | None:
        rows = Standing.objects.filter(board=self.key, kind=kind, season__gt=ALL_TIME)
        return rows.order_by("season").values_list("season", flat=True).first()

    def listing(
        self, kind: str, season: int, measure: str, viewer: Player | None, page: int = 1
    ) -> Listing:
        everyone = Standing.objects.filter(board=self.key, kind=kind, season=season)
        with_players = everyone.select_related("player").defer("reactions")
        listed = in_order(
            with_players.exclude(self._hidden("player__")), measure, gaps=self.scope != "site"
        )
        start = (page - 1) * PAGE_SIZE
        found = list(listed[start : start + PAGE_SIZE + 1])

        ranks: dict[int | None, int | None] = {None: None}  # by figure
        if start and found:  # its first rank may be shared with the page before
            ranks[getattr(found[0], measure)] = self._rank(everyone, measure, found[0])
        ranked = [
            (ranks.setdefault(getattr(each, measure), position), each)
            for position, each in enumerate(found[:PAGE_SIZE], start + 1)
        ]
        if viewer and all(each.player_id != viewer.pk for _rank, each in ranked):
            for own in with_players.filter(player=viewer) if self._may_list(viewer) else ():
                hidden = self.scope == "site" and not viewer.on_leaderboards
                rank = None if hidden else self._rank(everyone, measure, own)
                ranked.insert(0 if rank and rank <= start else len(ranked), (rank, own))

        if self.circle_id:
            names = {pk: person.name for pk, person in self._of_circle.items()}
        else:
            names = distinct_names({each.player_id: each.player.name for _, each in ranked})
        rows = [
            Row(rank, each.player == viewer, names[each.player_id], getattr(each, measure), each)
            for rank, each in ranked
        ]
        return Listing(rows, len(found) > PAGE_SIZE)

    def _rank(self, everyone: QuerySet[Standing], measure: str, standing: Standing) -> int | None:
        """One more than the number who rank higher. With no join, this counts along an index."""
        if (figure := getattr(standing, measure)) is None:
            return None
        better = everyone.filter(
            **{f"{measure}__{'lt' if measure == 'median_ms' else 'gt'}": figure}
        )
        return better.exclude(player__in=Player.objects.filter(self._hidden())).count() + 1

    @cached_property
    def _of_circle(self) -> dict[int, Person]:
        return roster_of(self.circle_id).listed if self.circle_id else {}

    def _may_list(self, viewer: Player) -> bool:
        return not self.circle_id or viewer.pk in self._of_circle

    def _hidden(self, of: str = "") -> Q:
        """The players who are left out. `of` is the path from a row to its player."""
        if self.circle_id:
            return ~Q(**{f"{of}pk__in": list(self._of_circle)})
        hidden = Q(**{f"{of}deleted": True}) | Q(**{f"{of}banned": True})
        # A merged guest still has a row if they sat at a table beside their own account.
        hidden |= Q(**{f"{of}merged_into__isnull": False})
        if self.scope == "site":
            hidden |= Q(**{f"{of}on_leaderboards": False})
        return hidden


def in_order(rows: QuerySet[Standing], measure: str, gaps: bool = True) -> QuerySet[Standing]:
    """Pass `gaps=False` if every row has a rating, so that PostgreSQL can use its index."""
    first: Any = f"-{measure}"
    if measure == "median_ms":
        first = F(measure).asc(nulls_last=True)
    elif measure == "rating" and gaps:
        first = F(measure).desc(nulls_last=True)
    return rows.order_by(first, MEASURES[measure].then, "player_id")


def usual_leaderboard(player: Player, kind: str) -> tuple[str, Scope]:
    """The game that they played last, unless `kind` is given, and a board that has them on it."""
    mine = player.standings.filter(board__in=[SITE, own_board(player.pk)], season=ALL_TIME)
    rows = list(mine.order_by("-played_at").values_list("kind", "board"))
    kind = kind or (rows[0][0] if rows else "")
    return kind, "site" if not rows or ((kind, SITE) in rows and player.on_leaderboards) else "own"
