"""Bots that keep up with a player's recent reactions, and the player's best time."""

from statistics import median
from typing import NamedTuple

from games.bots.rush import MATCHED, UNKNOWN_MS
from games.tables.models import Game, Seat

SETTING = "matched_ms"  # the key in `Game.settings` for the reaction that the bots were given
GAMES_READ = 20
REACTIONS_READ = 9


class BestTime(NamedTuple):
    ms: int
    earlier_ms: int | None  # the best in the player's recent games before this one


def earlier_reactions(seat: Seat) -> list[int]:
    """From the player's recent games before this one, finished or not. The newest comes first."""
    seats = Seat.objects.filter(player=seat.player_id, game__kind=seat.game.kind, pk__lt=seat.pk)
    games = seats.order_by("-pk").values_list("reactions_ms", flat=True)[:GAMES_READ]
    return [ms for reactions in games for ms in reversed(reactions)]


def set_speed(game: Game) -> None:
    """Fix the speed of a starting game's matched bots. With several people, it is the slowest's."""
    if not game.seats.filter(bot=MATCHED).exists():
        return
    recent = (earlier_reactions(seat)[:REACTIONS_READ] for seat in game.seats.filter(bot=""))
    game.settings[SETTING] = round(max(median(each or [UNKNOWN_MS]) for each in recent))
    game.save(update_fields=["settings"])


def best_time(seat: Seat) -> BestTime | None:
    if not seat.reactions_ms:
        return None
    return BestTime(min(seat.reactions_ms), min(earlier_reactions(seat), default=None))
