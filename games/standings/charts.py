"""Line charts as SVG, each with a table of the same data.

Pass `line_chart(...)` as `chart` to `standings/_chart.html`, and link `standings/chart.css`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from typing import NamedTuple

WIDTH, HEIGHT = 340, 190
LEFT, RIGHT, TOP, BOTTOM = 40, 326, 14, 164
# Lines differ in their dashes as well as their colours.
DASHES = ("none", "8 5", "1 5", "12 5 1 5", "4 5")


class Series(NamedTuple):
    name: str
    values: Sequence[int]  # one for each label
    avatar: str = ""  # gives the line a player's colour, and their picture at its end
    face: str = ""  # a bot's, in place of that picture


class Line(NamedTuple):
    name: str
    avatar: str
    dashes: str
    points: str
    end_x: int
    end_y: int
    face: str = ""


class Tick(NamedTuple):
    at: int
    label: str


class Mark(NamedTuple):
    x: int
    y: int
    label: str


@dataclass(frozen=True)
class Chart:
    title: str
    heading: str
    lines: list[Line]
    levels: list[Tick]
    first: str
    last: str
    rows: list[tuple[str, list[str]]]
    cursor: int | None
    marks: Sequence[Mark] = ()


def line_chart(
    title: str,
    heading: str,
    labels: Sequence[str],
    series: Sequence[Series],
    *,
    stepped: bool = False,
    cursor: int | None = None,
    marks: Sequence[int] = (),
    levels: Sequence[int] = (),
) -> Chart:
    """Lay out a chart. `labels` (at least one) name the points from left to right.

    `heading` is the title of the labels' column in the table. `stepped` holds each value until the
    next, as suits a score. `cursor` is the index of a label to draw a line at, and `marks` those
    to write on the first series. `levels` fixes the y axis, which otherwise fits the values.
    """
    values = [value for each in series for value in each.values]
    levels = levels or round_levels(min(values), max(values))

    def x(index: int) -> float:
        return LEFT + (RIGHT - LEFT) * index / max(len(labels) - 1, 1)

    def y(value: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0])

    def line(number: int, each: Series) -> Line:
        points = []
        for index, value in enumerate(each.values):
            if stepped and index and value != each.values[index - 1]:
                points.append((x(index), y(each.values[index - 1])))
            points.append((x(index), y(value)))
        path = " ".join(f"{across:.1f},{down:.1f}" for across, down in points)
        end_x, end_y = points[-1]
        dashes = DASHES[number % len(DASHES)]
        return Line(each.name, each.avatar, dashes, path, round(end_x), round(end_y), each.face)

    return Chart(
        title=title,
        heading=heading,
        lines=[line(number, each) for number, each in enumerate(series)],
        levels=[Tick(round(y(level)), str(level)) for level in levels],
        first=labels[0],
        last=labels[-1],
        rows=[(label, [str(s.values[at]) for s in series]) for at, label in enumerate(labels)],
        cursor=None if cursor is None else round(x(cursor)),
        marks=[Mark(round(x(at)), round(y(series[0].values[at])), labels[at]) for at in marks],
    )


def round_levels(low: int, high: int) -> list[int]:
    """Two to six evenly spaced round numbers for the y axis, enclosing `low` and `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 4 * step >= high - low)
    first = floor(low / step)
    return [step * n for n in range(first, max(ceil(high / step), first + 1) + 1)]
