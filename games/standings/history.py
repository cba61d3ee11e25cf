"""Lists of ended games, newest first. Only pass games that the viewer may open."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.players.models import Circle, Player
from games.standings.models import ALL_TIME, Result, Standing, own_board
from games.standings.names import told_apart
from games.tables.models import Game, Kind, Seat, Status

PAGE_SIZE = 15
OPPONENTS_OFFERED = 30


@dataclass(frozen=True)
class Filters:
    kind: str = ""
    opponent: int | None = None
    circle: str = ""  # a slug
    result: str = ""  # "won", "lost", or "closed" without a result


class Sitter(NamedTuple):
    name: str
    avatar: str
    place: int | None
    vp: int
    is_bot: bool


class Entry(NamedTuple):
    slug: str
    kind: str
    ended_at: datetime
    sitters: tuple[Sitter, ...]  # the winner first
    you: Sitter | None

    @property
    def title(self) -> str:
        return str(Kind(self.kind).label)


def own_games(player: Player, filters: Filters) -> Any:
    """The ids of a player's games."""
    rows: Any
    if filters.result == "closed":
        rows = Seat.objects.filter(player=player, game__status=Status.CLOSED)
        rows, of_game = rows.order_by("-game__ended_at"), "game__"
    else:
        rows, of_game = Result.objects.filter(player=player).order_by("-pk"), ""
    if filters.kind:
        rows = rows.filter(**{f"{of_game}kind": filters.kind})
    if filters.circle:
        rows = rows.filter(**{f"{of_game}circle__slug": filters.circle})
    if filters.opponent:
        rows = rows.filter(_sat(filters.opponent, OuterRef("game")))
    if filters.result in ("won", "lost"):
        rows = rows.filter(place=1) if filters.result == "won" else rows.filter(place__gt=1)
    return rows.values_list("game_id", flat=True)


def circle_games(circle: Circle, filters: Filters) -> Any:
    """The ids of a circle's games."""
    games = Game.objects.filter(circle=circle, status=Status.FINISHED).order_by("-ended_at", "-pk")
    if filters.kind:
        games = games.filter(kind=filters.kind)
    if filters.opponent:
        games = games.filter(_sat(filters.opponent, OuterRef("pk")))
    return games.values_list("pk", flat=True)


def _sat(player_id: int, game: OuterRef) -> Exists:
    return Exists(Seat.objects.filter(game=game, player=player_id))


def page_of(ids: Any, page: int, viewer: Player) -> tuple[list[Entry], bool]:
    """One page of games, and whether there are more. Nothing is counted, so size costs nothing."""
    start = (page - 1) * PAGE_SIZE
    found = list(ids[start : start + PAGE_SIZE + 1])
    return entries(found[:PAGE_SIZE], viewer), len(found) > PAGE_SIZE


def entries(ids: Sequence[int], viewer: Player) -> list[Entry]:
    seats = Seat.objects.filter(game__in=ids).order_by("place", "number")
    columns = (
        "game_id", "game__slug", "game__kind", "game__ended_at", "player_id", "player__name",
        "player__deleted", "bot_name", "namesake", "avatar", "place", "vp",
    )  # fmt: skip
    games, sitters, yours = {}, defaultdict(list), {}
    for game_id, slug, kind, ended_at, player_id, *seat in seats.values_list(*columns):
        games[game_id] = slug, kind, ended_at
        sitters[game_id].append(_sitter(*seat))
        if player_id == viewer.pk:
            yours[game_id] = sitters[game_id][-1]
    return [Entry(*games[each], tuple(sitters[each]), yours.get(each)) for each in ids]


def _sitter(
    name: str, deleted: bool, bot_name: str, namesake: int, avatar: str, place: int | None, vp: int
) -> Sitter:
    name = _("Former player") if deleted else bot_name or name
    return Sitter(
        name if namesake == 1 else f"{name} {namesake}", avatar, place, vp, bool(bot_name)
    )


def opponents(board: str, viewer: Player | None, chosen: int | None) -> list[tuple[int, str]]:
    """Those on a board who played most lately, and the one already chosen, by name."""
    rows = Standing.objects.filter(
        board=board, kind__in=Kind.values, season=ALL_TIME, player__deleted=False
    ).values_list("player_id", "player__name")
    names = dict(rows.order_by("-played_at")[: 2 * OPPONENTS_OFFERED])
    if chosen and chosen not in names:
        names.update(rows.filter(player=chosen))
    if viewer and board == own_board(viewer.pk):
        names.pop(viewer.pk, None)
    return sorted(told_apart(names).items(), key=lambda pair: pair[1].casefold())
