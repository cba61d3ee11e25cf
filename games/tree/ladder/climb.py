"""A player's climb. It is worked out from their results each time, and never stored."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, Subquery

from games.players.models import Player
from games.rules.fields import Json
from games.rules.tree import RULES
from games.standings.models import Result
from games.tables.models import Game, Seat
from games.tree.ladder.levels import BOTTOM, LEVELS, TOP, Level

SETTING = "ladder"  # the key in `Game.settings` that holds a ladder game's level
LOSSES_TO_DROP = 3
GAMES_READ = 1000  # the latest against bots, so that a long history costs no more


@dataclass
class Climb:
    suited: int = BOTTOM  # the level that "Play now" seats
    played: Counter[int] = field(default_factory=Counter)  # each of these is by level
    won: Counter[int] = field(default_factory=Counter)
    losses_in_a_row: Counter[int] = field(default_factory=Counter)

    def add(self, level: int, won: bool, came_last: bool) -> None:
        """Count the next game. A place between first and last moves nothing."""
        self.played[level] += 1
        if won:
            self.won[level] += 1
            self.losses_in_a_row[level] = 0
            if level >= self.suited:
                self._move_to(min(level + 1, TOP))
        elif came_last:
            self.losses_in_a_row[level] += 1
            if level <= self.suited and self.is_too_hard(level):
                self._move_to(level - 1)

    def _move_to(self, level: int) -> None:
        self.suited = level
        self.losses_in_a_row[level] = 0

    def is_too_hard(self, level: int) -> bool:
        return level > BOTTOM and self.losses_in_a_row[level] >= LOSSES_TO_DROP

    @property
    def highest_beaten(self) -> Level | None:
        return LEVELS.get(max(self.won, default=0))


def level_of(game: Game) -> Level | None:
    """None unless the game was started from the ladder."""
    return _level(
        game.settings, min((seat.bot for seat in game.seats.all() if seat.bot), default="")
    )


def _level(settings: Json, first_bot: str) -> Level | None:
    """A rematch that waits in a lobby keeps the setting, though its host can swap the bots."""
    level = LEVELS.get(settings.get(SETTING, 0))
    return level if level and level.bot == first_bot else None


def climb_of(player: Player | None) -> Climb:
    climb = Climb()
    if player is None:
        return climb
    at_the_table = Seat.objects.filter(game=OuterRef("game"))
    results = (
        Result.objects.filter(player=player, kind=RULES.name, unrated=Result.Unrated.BOTS)
        .annotate(
            beat_someone=Exists(at_the_table.filter(place__gt=OuterRef("place"))),
            had_company=Exists(at_the_table.filter(bot="").exclude(pk=OuterRef("seat"))),
            first_bot=Subquery(at_the_table.exclude(bot="").order_by("bot").values("bot")[:1]),
        )
        .order_by("-pk")
        .values_list("game__settings", "first_bot", "place", "beat_someone", "had_company")
    )
    for settings, bot, place, beat_someone, had_company in reversed(list(results[:GAMES_READ])):
        if (level := _level(settings, bot)) and not had_company:
            climb.add(level.number, won=place == 1, came_last=not beat_someone)
    return climb
