"""The demo's players and circles."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password

from games.players.models import AVATARS, Circle, Player

NAMES = (
    "Nan", "Wendy", "Bob", "Poki", "Zoë", "小明", "O'Brien", "Grandpa Joe",
    "Amara", "Mateo", "Ingrid", "نور", "Priya", "Kofi", "Hana", "Luca",
)  # fmt: skip
CIRCLES = (
    ("The Family", "Europe/London"),
    ("The Office", "America/New_York"),
    ("Carol Singers", "Asia/Taipei"),
    ("Old Friends", "Europe/Berlin"),
)
CIRCLE_SIZE = 8
GUEST_EVERY = 6


@dataclass
class Population:
    players: list[Player]  # the first has an account, and owns the first circle
    skills: dict[Player, float]
    circles: dict[Circle, list[Player]]


def _numbered(name: str, lap: int) -> str:
    return f"{name} {lap + 1}" if lap else name


def make_population(count: int, password: str, since: datetime, dice: Random) -> Population:
    hashed = make_password(password)  # once, since hashing is slow on purpose
    avatars, players = list(AVATARS), []
    for index in range(count):
        user = None
        if (index + 1) % GUEST_EVERY:
            user = get_user_model().objects.create(username=f"demo{index + 1}", password=hashed)
        name = _numbered(NAMES[index % len(NAMES)], index // len(NAMES))
        avatar = avatars[index % len(avatars)]
        players.append(Player.objects.create(user=user, name=name, avatar=avatar, created_at=since))

    circles = {}
    # Each circle shares two members with the next.
    for index, first in enumerate(range(0, max(count - 2, 1), CIRCLE_SIZE - 2)):
        name, zone = CIRCLES[index % len(CIRCLES)]
        members = players[first : first + CIRCLE_SIZE]
        circle = Circle.objects.create(
            name=_numbered(name, index // len(CIRCLES)),
            owner=members[0],
            time_zone=zone,
            created_at=since,
        )
        circle.members.set(members)
        circles[circle] = members
    return Population(players, {player: dice.uniform(0.2, 0.9) for player in players}, circles)
