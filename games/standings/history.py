"""Lists of ended games, newest first."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.players.models import Circle, Player
from games.standings.models import ALL_TIME, Result, Standing, own_board
from games.standings.names import told_apart
from games.tables.models import Game, Kind, Seat, Status
from games.ui.prepared import Slot, prepared

PAGE_SIZE = 15
OPPONENTS_OFFERED = 40


@dataclass(frozen=True)
class Filters:
    kind: str = ""
    opponent: int | None = None
    circle: int | None = None
    result: str = ""  # "won", "lost", or "closed" without a result


class Sitter(NamedTuple):
    name: str
    place: int | None
    vp: int
    is_bot: bool


class PastGame(NamedTuple):
    slug: str
    kind: str
    ended_at: datetime
    sitters: tuple[Sitter, ...]  # the winner first
    you: Sitter | None

    @property
    def title(self) -> str:
        return str(Kind(self.kind).label)


def page_of(
    viewer: Player, filters: Filters, page: int, whole_circle: bool = False
) -> tuple[list[PastGame], bool]:
    """A page of the viewer's games, or of all that `filters.circle` has, and whether more follow.

    Nothing is counted, so the length of a history costs nothing.
    """
    start = (page - 1) * PAGE_SIZE
    shape = filters.kind, bool(filters.opponent), bool(filters.circle), filters.result
    seats = _seats(whole_circle, *shape, start, start + PAGE_SIZE + 1).rows(
        player=viewer.pk, opponent=filters.opponent, circle=filters.circle
    )
    entries = []
    for (slug, kind, ended_at), rows in groupby(seats, lambda row: row[:3]):
        sitters = [(row[3], _sitter(*row[4:])) for row in rows]
        you = next((sitter for player_id, sitter in sitters if player_id == viewer.pk), None)
        entries.append(PastGame(slug, kind, ended_at, tuple(s for _id, s in sitters), you))
    return entries[:PAGE_SIZE], len(entries) > PAGE_SIZE


@prepared
def _seats(
    whole_circle: bool, kind: str, opponent: bool, circle: bool, result: str, start: int, stop: int
) -> QuerySet[Any, Any]:
    rows: QuerySet[Any]
    if whole_circle:
        rows = Game.objects.filter(status=Status.FINISHED).order_by("-ended_at", "-pk")
        game, of_game = "pk", ""
    elif result == "closed":
        rows = Seat.objects.filter(player=Slot("player"), game__status=Status.CLOSED)
        rows, game, of_game = rows.order_by("-game__ended_at", "-game"), "game", "game__"
    else:
        rows = Result.objects.filter(player=Slot("player")).order_by("-pk")
        game, of_game = "game", ""
    if kind:
        rows = rows.filter(**{f"{of_game}kind": kind})
    if circle or whole_circle:
        rows = rows.filter(**{f"{of_game}circle": Slot("circle")})
    if opponent:
        rows = rows.filter(
            Exists(Seat.objects.filter(game=OuterRef(game), player=Slot("opponent")))
        )
    if result in ("won", "lost"):
        won = Q(place=1)
        rows = rows.filter(won if result == "won" else ~won)
    seats = Seat.objects.filter(game__in=rows.values(game)[start:stop])
    return seats.order_by("-game__ended_at", "-game", "place", "number").values_list(
        "game__slug", "game__kind", "game__ended_at", "player_id", "player__name",
        "player__deleted", "bot_name", "namesake", "place", "vp",
    )  # fmt: skip


def _sitter(
    name: str, deleted: bool, bot_name: str, namesake: int, place: int | None, vp: int
) -> Sitter:
    name = _("Former player") if deleted else bot_name or name
    return Sitter(name if namesake == 1 else f"{name} {namesake}", place, vp, bool(bot_name))


def opponents(board: str, viewer: Player, chosen: int | None) -> list[tuple[int, str]]:
    """Those on a board who played most lately, and the one already chosen, by name."""
    names: dict[int, str] = dict(_opponents(False).rows(board=board))
    if chosen and chosen not in names:
        names.update(_opponents(True).rows(board=board, player=chosen))
    if board == own_board(viewer.pk):
        names.pop(viewer.pk, None)
    return sorted(told_apart(names).items(), key=lambda pair: pair[1].casefold())


@prepared
def _opponents(just_one: bool) -> QuerySet[Any, Any]:
    rows = Standing.objects.filter(
        board=Slot("board"), kind__in=Kind.values, season=ALL_TIME, player__deleted=False
    )
    rows = rows.filter(player=Slot("player")) if just_one else rows
    return rows.order_by("-played_at").values_list("player_id", "player__name")[:OPPONENTS_OFFERED]


def circles_of(player: Player) -> list[tuple[int, str, str]]:
    """The id, slug and name of each."""
    return _circles().rows(player=player.pk)


@prepared
def _circles() -> QuerySet[Any, Any]:
    return (
        Circle.objects.filter(members=Slot("player"))
        .order_by("name")
        .values_list("pk", "slug", "name")
    )
