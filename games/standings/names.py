"""Naming players in lists, where two of them may both be Nan."""

from collections.abc import Mapping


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
