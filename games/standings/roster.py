"""Who is in a circle, and what each person is called there. Every page of a circle asks here."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.core.text import name_key
from games.players.models import Circle, Player
from games.standings.models import ALL_TIME, Removal, Standing, circle_board
from games.tables.models import Seat


class Person(NamedTuple):
    pk: int
    name: str
    avatar: str


class Roster(NamedTuple):
    """Each mapping is by player id, and sorted by name."""

    members: dict[int, Person]  # they may open the circle's pages
    # On its leaderboards, lists and yearbooks: the members, and anyone else who has finished one of
    # its games, until the owner removes them.
    listed: dict[int, Person]
    everyone: dict[int, Person]  # also those who are removed or gone, whom its games still name

    def person(self, player: Player) -> Person:
        """Someone who left before they finished a game here goes by their own name."""
        return self.everyone.get(player.pk) or Person(player.pk, str(player), player.avatar)

    def keeps_title(self, player: Player) -> bool:
        """Whether a past champion is still shown. A deleted one is, as a former player."""
        return player.pk in self.listed or player.deleted

    def name_at(self, seat: Seat) -> str:
        """What the circle calls a seat's player. Their number at that table may have differed."""
        person = self.everyone.get(seat.player_id or 0)
        return person.name if person else seat.name


def members_of(circle: Circle | int) -> QuerySet[Player]:
    return Player.objects.filter(circles=circle, deleted=False, banned=False)


def with_sizes(circles: QuerySet[Circle]) -> QuerySet[Circle]:
    """Give each circle its number of members as `size`, in one query."""
    present = Q(members__deleted=False, members__banned=False)
    sized: QuerySet[Circle] = circles.annotate(size=Count("members", filter=present))
    return sized


def roster_of(circle: Circle | int) -> Roster:
    """Its cost does not grow with the number of games."""
    pk = circle if isinstance(circle, int) else circle.pk
    member_ids = set(members_of(pk).values_list("pk", flat=True))
    played = Standing.objects.filter(board=circle_board(pk), season=ALL_TIME).values("player")
    found = Player.objects.filter(Q(pk__in=member_ids) | Q(pk__in=played))
    columns = found.only("name", "avatar", "deleted", "banned", "merged_into")
    removals = Removal.objects.filter(circle=pk, player=OuterRef("pk"))
    players = {each.pk: each for each in columns.annotate(removed=Exists(removals))}
    others = {each.pk for each in players.values() if not (each.removed or each.has_gone)}
    listed = member_ids | others
    # Members have the first claim to a name without a number.
    order = sorted(players, key=lambda each: (each not in member_ids, each not in listed, each))
    everyone = people_in_order(players[each] for each in order)
    return Roster(
        {each: person for each, person in everyone.items() if each in member_ids},
        {each: person for each, person in everyone.items() if each in listed},
        everyone,
    )


def numbered(names: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Names by player id, with duplicates numbered as at a table: the later Nan is "Nan 2"."""
    taken: set[str] = set()
    found = {}
    for player_id, own in names:
        name, namesake = own, 1
        while name_key(name) in taken:
            namesake += 1
            name = f"{own} {namesake}"
        taken.add(name_key(name))
        found[player_id] = name
    return found


def people_in_order(players: Iterable[Player]) -> dict[int, Person]:
    """Number the players' names in the order given, then sort them by name."""
    by_id = {player.pk: player for player in players}
    names = numbered((pk, str(player)) for pk, player in by_id.items())
    in_order = sorted(names, key=lambda pk: name_key(names[pk]))
    return {pk: Person(pk, names[pk], by_id[pk].avatar) for pk in in_order}
