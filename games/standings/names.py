"""Naming players in lists, where two of them may both be Nan."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.players.models import Player


class Person(NamedTuple):
    pk: int
    name: str
    avatar: str


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """Names by player id, numbered as at a table: the later Nan is "Nan 2"."""
    taken: set[str] = set()
    told = {}
    for player_id in sorted(names):
        name, namesake = names[player_id], 1
        while name.casefold() in taken:
            namesake += 1
            name = f"{names[player_id]} {namesake}"
        taken.add(name.casefold())
        told[player_id] = name
    return told


def people_named(players: Iterable[Player]) -> dict[int, Person]:
    """By id, in the order of their names."""
    by_id = {player.pk: player for player in players}
    names = told_apart({pk: str(player) for pk, player in by_id.items()})
    in_order = sorted(names, key=lambda pk: names[pk].casefold())
    return {pk: Person(pk, names[pk], by_id[pk].avatar) for pk in in_order}
