"""Display names for lists of players, in which two players may have the same name."""

from collections.abc import Iterable, Mapping

from games.core.text import name_key
from games.players.models import Player
from games.standings.roster import Person, numbered, roster_of


def distinct_names(names: Mapping[int, str], circle_id: int | None = None) -> dict[int, str]:
    """Names by player id, with duplicates numbered. Those whom a circle knows keep its names."""
    known = roster_of(circle_id).everyone if circle_id else {}
    others = sorted(pair for pair in names.items() if pair[0] not in known)
    found = numbered([*((pk, person.name) for pk, person in known.items()), *others])
    return {pk: found[pk] for pk in names}


def people_named(players: Iterable[Player], circle_id: int | None = None) -> dict[int, Person]:
    """Each player's distinct name and avatar, by player id, sorted by name."""
    by_id = {player.pk: player for player in players}
    names = distinct_names({pk: str(player) for pk, player in by_id.items()}, circle_id)
    in_order = sorted(names, key=lambda pk: name_key(names[pk]))
    return {pk: Person(pk, names[pk], by_id[pk].avatar) for pk in in_order}
