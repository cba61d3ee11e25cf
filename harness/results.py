"""Finished games for tests of the standings. They have places, but no moves."""

from django.db import transaction
from django.utils import timezone

from games.standings.results import finish_game
from games.tables import store
from games.tables.models import Game, Seat, Status


def seated(*finishers, kind="tree", seats=None, **fields):
    """A game in play. `finishers` are players, or "bot"; `seats` gives columns by player."""
    host = next(each for each in finishers if each != "bot")
    game = Game.objects.create(
        kind=kind, host=host, status=Status.PLAYING, option=3, started_at=timezone.now(), **fields
    )
    for number, each in enumerate(finishers):
        who = {"bot": "elf", "bot_name": "Jingle"} if each == "bot" else {"player": each}
        columns = {"avatar": getattr(each, "avatar", "owl"), **(seats or {}).get(each, {})}
        namesakes = game.seats.filter(player__name=getattr(each, "name", "")).count()
        Seat.objects.create(namesake=namesakes + 1, game=game, number=number, **who, **columns)
    return game


@transaction.atomic
def finish(game):
    """Seat 0 wins, seat 1 is second, and so on."""
    game = store.lock(game.pk)
    finish_game(game, range(1, game.seats.count() + 1))
    return game


def played(*finishers, **options):
    """A finished game, the winner first."""
    return finish(seated(*finishers, **options))
