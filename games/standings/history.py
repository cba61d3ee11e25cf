"""Lists of ended games, newest first."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from games.players.models import Player
from games.standings.models import ALL_TIME, Result, Standing, own_board
from games.standings.names import distinct_names
from games.standings.roster import Roster, roster_of
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat, Status

PAGE_SIZE = 15
OPPONENTS_OFFERED = 40
# Loading only what a row shows halves the time that the list takes.
GAME_COLUMNS = ("slug", "kind", "rules_version", "status", "ended_at", "run_from")
SEAT_COLUMNS = (
    "game",
    "place",
    "points",
    "vp",
    "bot",
    "bot_name",
    "avatar",
    "alias",
    "namesake",
    "player__name",
    "player__deleted",
)


@dataclass(frozen=True)
class Filters:
    kind: str = ""
    opponent: int | None = None
    circle: int | None = None
    result: str = ""  # "won", "lost", "closed" without a result, or "stopped" by a party


class PastGame(NamedTuple):
    game: Game
    seats: list[Seat]  # the winner first
    you: Seat | None
    names: tuple[str, ...] = ()  # one for each seat

    @property
    def named_seats(self) -> list[tuple[Seat, str]]:
        return list(zip(self.seats, self.names, strict=True))


def page_of(
    viewer: Player, filters: Filters, page: int, whole_circle: bool = False
) -> tuple[list[PastGame], bool]:
    """A page of the viewer's games, or of all that `filters.circle` has, and whether more follow.

    Django's Paginator would count them all, which takes longer as a history grows.
    """
    start = (page - 1) * PAGE_SIZE
    end, ids = start + PAGE_SIZE + 1, _game_ids(viewer, filters, whole_circle)
    games = Game.objects.order_by("-ended_at", "-pk").only(*GAME_COLUMNS)
    if whole_circle or filters.result:
        games = games.filter(pk__in=ids[start:end])
    else:
        stopped = _game_ids(viewer, replace(filters, result="stopped"), False)
        games = games.filter(Q(pk__in=ids[:end]) | Q(pk__in=stopped[:end]))[start:end]
    with_seats = Prefetch("seats", Seat.objects.only(*SEAT_COLUMNS), to_attr="seat_list")
    name_at = roster_of(filters.circle).name_at if whole_circle and filters.circle else str
    found = []
    for game in games.prefetch_related(with_seats):
        seats = sorted(game.seat_list, key=lambda seat: seat.place or 0)
        you = next((seat for seat in seats if seat.player_id == viewer.pk), None)
        found.append(PastGame(game, seats, you, tuple(map(name_at, seats))))
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE


def _game_ids(viewer: Player, filters: Filters, whole_circle: bool) -> QuerySet[Any, Any]:
    """Each case starts from the table whose index gives its games in order."""
    rows: QuerySet[Any]
    if whole_circle:
        rows = Game.objects.filter(status=Status.FINISHED).order_by("-ended_at", "-pk")
        game, of_game = "pk", ""
    elif filters.result in ("closed", "stopped"):
        rows = Seat.objects.filter(player=viewer, place=None, game__status=Status.CLOSED)
        rows = rows.filter(game__run_from__isnull=filters.result == "closed")
        rows, game, of_game = rows.order_by("-game__ended_at", "-game"), "game", "game__"
    else:
        rows = Result.objects.filter(player=viewer).order_by("-pk")
        game, of_game = "game", ""
    if filters.kind:
        rows = rows.filter(**{f"{of_game}kind": filters.kind})
    if filters.circle:
        rows = rows.filter(**{f"{of_game}circle": filters.circle})
    elif whole_circle:
        rows = rows.none()
    if filters.opponent:
        seated = Seat.objects.filter(game=OuterRef(game), player=filters.opponent)
        rows = rows.filter(Exists(seated))
    if filters.result in ("won", "lost"):
        won = Q(place=1)
        rows = rows.filter(won if filters.result == "won" else ~won)
    ids: QuerySet[Any, Any] = rows.values(game)
    return ids


def opponents(board: str, viewer: Player, chosen: int | None) -> list[tuple[int, str]]:
    """The choices for the opponent filter: a leaderboard's most recent players, and `chosen`."""
    rows = Standing.objects.filter(
        board=board, kind__in=list(KINDS), season=ALL_TIME, player__deleted=False
    ).values_list("player_id", "player__name")
    names = dict(rows.order_by("-played_at")[:OPPONENTS_OFFERED])
    if chosen and chosen not in names:
        names.update(rows.filter(player=chosen))
    if board == own_board(viewer.pk):
        names.pop(viewer.pk, None)
    return sorted(distinct_names(names).items(), key=lambda pair: pair[1].casefold())


def players_in(roster: Roster) -> list[tuple[int, str]]:
    """The choices for a circle's player filter."""
    return [(pk, person.name) for pk, person in roster.listed.items()]


def results_of(player: Player, filters: Filters) -> QuerySet[Result]:
    """The player's results in the games that these filters show."""
    return player.results.filter(game__in=_game_ids(player, filters, False).order_by())


def circles_of(player: Player) -> list[tuple[int, str, str]]:
    """The id, slug and name of each of the player's circles."""
    return list(player.circles.order_by("name").values_list("pk", "slug", "name"))
