"""Display names for lists of players, in which two players may have the same name."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.core.text import name_key
from games.players.models import Player


class Person(NamedTuple):
    pk: int
    name: str
    avatar: str


def distinct_names(names: Mapping[int, str], circle_id: int | None = None) -> dict[int, str]:
    """Names by player id, with duplicates numbered as at a table: the later Nan is "Nan 2".

    A circle's members are numbered first, even those not in `names`, so that each has the same name
    on all of the circle's pages.
    """
    members = {}
    if circle_id:
        present = Player.objects.filter(circles=circle_id, deleted=False, banned=False)
        members = dict(present.values_list("pk", "name"))
    everyone = {**members, **names}
    taken: set[str] = set()
    numbered = {}
    for player_id in sorted(everyone, key=lambda pk: (pk not in members, pk)):
        name, namesake = everyone[player_id], 1
        while name_key(name) in taken:
            namesake += 1
            name = f"{everyone[player_id]} {namesake}"
        taken.add(name_key(name))
        numbered[player_id] = name
    return {pk: name for pk, name in numbered.items() if pk in names}


def people_named(players: Iterable[Player], circle_id: int | None = None) -> dict[int, Person]:
    """Each player's distinct name and avatar, by player id, sorted by name."""
    by_id = {player.pk: player for player in players}
    names = distinct_names({pk: str(player) for pk, player in by_id.items()}, circle_id)
    in_order = sorted(names, key=lambda pk: name_key(names[pk]))
    return {pk: Person(pk, names[pk], by_id[pk].avatar) for pk in in_order}
