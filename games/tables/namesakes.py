"""Numbering the seats that share a name, so that a second Nan is "Nan 2"."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Min

from games.core.text import drawn_alike
from games.players.models import Player
from games.tables.models import Game, Seat
from games.tables.store import lock_unfinished
from games.tables.updates import announce


def number(seat: Seat, others: Sequence[Seat]) -> None:
    """Set `seat.namesake` to the lowest number that makes its name unique. This does not save."""
    seat.namesake = 1
    while any(drawn_alike(other.name, seat.name) for other in others):
        seat.namesake += 1


def close_gaps(game: Game) -> None:
    """Renumber the seats that share a name, after someone leaves. Call with the lobby locked."""
    seats = list(game.seats.all())
    for place, seat in enumerate(seats):
        _renumber(seat, seats[:place])


@transaction.atomic
def follow_name(player: Player, **kwargs: object) -> None:
    """Renumber a renamed player's seats, in past games too. Nobody else's number changes."""
    unfinished = lock_unfinished(player)
    player = Player.objects.get(pk=player.pk)
    theirs = Seat.objects.filter(player=player, alias=None)  # an alias is already unique
    others = Seat.objects.filter(game__in=theirs.values("game")).exclude(player=player)
    # A long history has few different names in it, so the games are changed by name, in bulk.
    names = others.order_by().values("player", "bot_name", "alias", "namesake")
    firsts = names.annotate(first=Min("pk"))
    opponents = list(Seat.objects.filter(pk__in=firsts.values("first")))
    theirs.exclude(namesake=1).update(namesake=1)
    seat = Seat(player=player)
    while alike := [other for other in opponents if drawn_alike(other.name, seat.name)]:
        for other in alike:
            games = others.filter(
                player=other.player,
                bot_name=other.bot_name,
                alias=other.alias,
                namesake=other.namesake,
            )
            clashing = theirs.filter(game__in=games.values("game"), namesake=seat.namesake)
            clashing.update(namesake=seat.namesake + 1)
        seat.namesake += 1
    for game in unfinished:
        announce(game)


def _renumber(seat: Seat, others: Sequence[Seat]) -> None:
    was = seat.namesake
    number(seat, others)
    if seat.namesake != was:
        seat.save(update_fields=["namesake"])
