"""A circle's Christmas tree: an ornament for each finished game of a season."""

from collections import Counter
from datetime import datetime
from math import ceil
from typing import NamedTuple

from games.players.models import AVATARS, Circle
from games.standings.models import Result
from games.standings.roster import Person, roster_of
from games.tables.models import Seat

PER_TREE = 400  # a season with more games is split into several trees
# The picture in standings/_tree.html, in its own units.
WIDTH, MIDDLE, APEX, HEM, HALF_HEM = 340, 170, 46, 388, 158
ROOMY = 54  # the largest ornament size; big enough to tap on the smallest phone
TINY = 20
FINGER_PX = 46
GOLDEN = 0.618034


class Spot(NamedTuple):
    x: float
    y: float


class Winner(NamedTuple):
    person: Person | None  # None for the bots
    colour: str
    wins: int


UNLISTED = Winner(None, "bot", 0)  # their games hang in the bots' colour, but are not in the key


class Ornament(NamedTuple):
    slug: str
    game: str
    ended_at: datetime
    name: str
    winner: Winner
    transform: str


class Tree(NamedTuple):
    ornaments: list[Ornament]  # oldest at the top
    winners: list[Winner]
    has_more: bool
    crowded: bool  # its ornaments are too small for a finger, until it is enlarged to `width_px`
    tiny: bool  # its ornaments are too small even for a mouse
    width_px: int


def tree_of(circle: Circle, season: int, page: int = 1) -> Tree:
    games = Result.objects.filter(circle=circle, circle_season=season).values("game")
    newest = Seat.objects.filter(place=1, game__in=games).order_by("-game__ended_at", "-pk")
    start = (page - 1) * PER_TREE
    found = list(newest.select_related("game")[start : start + PER_TREE + 1])
    seats = found[:PER_TREE][::-1]
    roster = roster_of(circle)
    winners = _winners(seats, roster.listed)
    size, spots = hang(len(seats))
    ornaments = []
    for seat, spot in zip(seats, spots, strict=True):
        game, winner = seat.game, winners.get(seat.player_id, UNLISTED)
        assert game.ended_at
        name = roster.name_at(seat)
        at = f"translate({spot.x:.1f} {spot.y:.1f}) scale({size / 64:.3f})"
        label = game.get_kind_display()
        ornaments.append(Ornament(game.slug, label, game.ended_at, name, winner, at))
    width = max(ceil(WIDTH * FINGER_PX / size), 520)
    has_more = len(found) > PER_TREE
    return Tree(ornaments, list(winners.values()), has_more, size < ROOMY, size < TINY, width)


def _winners(seats: list[Seat], listed: dict[int, Person]) -> dict[int | None, Winner]:
    """Most wins first. Two who share an avatar get different colours, while any are left."""
    wins = Counter(seat.player_id for seat in seats if seat.bot or seat.player_id in listed)
    people = {pk: listed[pk] for pk in wins if pk}
    free = [colour for colour in AVATARS if all(p.avatar != colour for p in people.values())]
    colours: dict[int | None, str] = {None: "bot"}
    for pk in sorted(people):
        own = people[pk].avatar
        colours[pk] = free.pop() if own in colours.values() and free else own
    return {
        pk: Winner(people[pk] if pk else None, colours[pk], count)
        for pk, count in wins.most_common()
    }


def hang(count: int) -> tuple[float, list[Spot]]:
    """The largest size at which `count` ornaments fit, and their centres in reading order."""
    size = float(ROOMY)
    while len(spots := _spots(size)) < count:
        size *= 0.98
    # The golden ratio spreads both a few ornaments, and a few gaps, evenly. The first is central.
    spread = sorted(range(len(spots)), key=lambda index: (index - 4) * GOLDEN % 1)
    return size, [spots[index] for index in sorted(spread[:count])]


def _spots(size: float) -> list[Spot]:
    """Rows of squares that fill the tree, and sag in the middle like garlands."""
    spots: list[Spot] = []
    y = HEM - size * 0.6
    while y > APEX + 24:
        half = HALF_HEM * (y - APEX) / (HEM - APEX)
        across = int(2 * half / size + 0.45)
        xs = [(place - (across - 1) / 2) * size for place in range(across)]
        spots[:0] = [Spot(MIDDLE + x, y - 12 * (x / HALF_HEM) ** 2) for x in xs]
        y -= size * 1.02
    return spots
