"""A circle's season in review. It honours those whom the circle's leaderboards list."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, cast

from games.players.models import Circle
from games.standings.awards import Award, SeasonFigures, awards_of, years_of
from games.standings.leaderboards import in_order
from games.standings.models import Result, Standing, circle_board
from games.standings.roster import Person, roster_of
from games.standings.signals import seasons_wanted
from games.tables.kinds import KINDS


class Champion(NamedTuple):
    person: Person
    standing: Standing


class Honour(NamedTuple):
    person: Person
    award: Award
    year: SeasonFigures


class Yearbook(NamedTuple):
    champions: list[Champion]
    honours: list[Honour]
    games: int


def seasons_of(circle: Circle) -> list[int]:
    """The seasons in which the circle finished a game or has another honour, latest first."""
    rows = Standing.objects.filter(board=circle_board(circle.pk), season__gt=0)
    seasons = set(rows.order_by().values_list("season", flat=True).distinct())
    for _receiver, years in seasons_wanted.send(Circle, circle=circle):
        seasons.update(cast(list[int], years))
    return sorted(seasons, reverse=True)


def yearbook_of(circle: Circle, season: int) -> Yearbook:
    of_season = Result.objects.filter(circle=circle, circle_season=season)
    people = roster_of(circle).listed

    def results() -> Iterator[Result]:
        for result in of_season.order_by("pk").iterator():
            if result.player_id not in people:  # they win no award, but were still an opponent
                result.player_id = None
            yield result

    leaders = _leaders(circle, season, people)
    years = years_of(results(), {(row.kind, row.player_id) for row in leaders})
    awards = awards_of(years)
    return Yearbook(
        [Champion(people[row.player_id], row) for row in leaders],
        [Honour(person, awards[pk], years[pk]) for pk, person in people.items() if pk in years],
        of_season.values("game").distinct().count(),
    )


def _leaders(circle: Circle, season: int, listed: Collection[int]) -> list[Standing]:
    """The leaders of each game's leaderboard, by rating and then wins. Tied players all count."""
    rows = Standing.objects.filter(board=circle_board(circle.pk), season=season, games__gt=0)
    ranked = [row for row in in_order(rows.defer("reactions"), "rating") if row.player_id in listed]
    leaders = []
    for kind in KINDS:
        board = [row for row in ranked if row.kind == kind]
        leaders += [
            row for row in board if (row.rating, row.wins) == (board[0].rating, board[0].wins)
        ]
    return leaders
