"""Everything that the site holds about a player, as JSON."""

from games.core.downloads import ROWS
from games.people.features import features
from games.players import sign_in_cards
from games.players.models import Player
from games.rules.fields import Json
from games.tables.models import Seat
from games.tables.store import record_of

FORMAT = "xmas-player/1"
PROFILE = (
    "name", "avatar", "email", "language", "time_zone", "theme",
    "on_leaderboards", "created_at", "seen_at",
)  # fmt: skip
GAME = ("slug", "kind", "status", "created_at", "started_at", "ended_at")
SEAT = ("number", "place", "vp", "turns", "stand_in_turns", "reactions_ms", "conduct")


def _fields(row: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(row, name) for name in names}


def _game(seat: Seat) -> Json:
    game = seat.game
    entry = _fields(game, GAME)
    entry |= {"players": [each.name for each in game.seats.all()], "seat": _fields(seat, SEAT)}
    if game.has_ended and game.started_at:  # until then, the seed and the moves are secrets
        entry["record"] = record_of(game).as_json()
    return entry


def lazy_export(player: Player) -> Json:
    """The export, with an iterator in place of each list that grows with the player's history."""
    seats = Seat.objects.filter(player__in=[player, *player.former_selves.all()])
    seats = seats.order_by("game_id").select_related("game").prefetch_related("game__seats")
    card = sign_in_cards.card_of(player)
    return {
        "format": FORMAT,
        "player": _fields(player, PROFILE),
        "account": player.user and _fields(player.user, ("username", "email", "date_joined")),
        "devices": list(player.devices.order_by("pk").values("seen_at")),
        "sign_in_card": card and {"created_at": card.created_at},
        "games": map(_game, seats.iterator(ROWS)),
        **{name: feature.lazy_export(player) for name, feature in features().items()},
    }
