"""Party points, and the order of the standings. These are pure functions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

MOST = 100  # party points in a round
LEVEL = MOST // 2  # what everyone gets at a table where all are level


def party_points(table_points: Sequence[int]) -> list[int]:
    """The percentage of the others at the table whom each seat beat. A tie counts as half.

    The average is 50 at a table of any size, however many hands it has played.
    """
    others = len(table_points) - 1

    def beaten(mine: int) -> float:
        return sum(theirs < mine for theirs in table_points) + (table_points.count(mine) - 1) / 2

    return [round(MOST * beaten(mine) / others) for mine in table_points]


def leads(table_points: Sequence[int]) -> list[int]:
    """How far each seat is above its table's average, in hundredths of a point."""
    average = sum(table_points) / len(table_points)
    return [round(100 * (mine - average)) for mine in table_points]


@dataclass(slots=True)
class Total:
    points: int = 0
    lead: int = 0
    rounds: int = 0  # those that gave them a score


def ranked(totals: Mapping[int, Total], finalists: Sequence[int] = ()) -> list[int]:
    """The finalists in their order, then the rest by points, by lead, and by who joined first."""
    rest = sorted(
        totals.keys() - set(finalists),
        key=lambda guest: (-totals[guest].points, -totals[guest].lead, guest),
    )
    return [*(guest for guest in finalists if guest in totals), *rest]


def team_average(members: Iterable[Total]) -> float | None:
    """Points for each round that a member played, so neither size nor a latecomer matters."""
    totals = list(members)
    rounds = sum(total.rounds for total in totals)
    return sum(total.points for total in totals) / rounds if rounds else None
