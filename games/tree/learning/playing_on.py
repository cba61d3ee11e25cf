"""Playing an ended game on from one of its positions, against bots.

The new game has the old one's seed and first moves, so its record replays like any other. That
seed is public, and the player has seen the cards to come, so the game counts for nothing.
"""

from django.db import transaction

from games.lobby import seating, starting
from games.players.models import Player
from games.rules.tree import Move
from games.tables.models import PLAYED_ON, Game, Seat
from games.tree import paces, turns
from games.tree.learning.chances import bot_like
from games.tree.learning.models import Review


@transaction.atomic
def start_practice(review: Review, player: Player, copied: int, move: Move) -> Game:
    """A game with the reviewed one's first `copied` moves, and then `move`."""
    old = review.seat.game
    settings = {
        "pace": paces.NO_LIMIT.key,
        "tracker": old.settings.get("tracker", True),
        PLAYED_ON: {"game": old.slug, "moves": copied},
    }
    fields = {"seed": old.seed, "option": old.option, "rules_version": old.rules_version}
    game = starting.open_lobby(old.kind, player, seated=True, settings=settings, **fields)
    game.seats.update(number=review.seat.number)
    for seat in old.seats.exclude(pk=review.seat.pk):
        level = bot_like(seat, review)
        bot = seating.add_bot(game, level, like=seat if seat.bot == level else None)
        Seat.objects.filter(pk=bot.pk).update(number=seat.number)
    game.refresh_from_db()
    seating.draw_seats(game, shuffle=False)
    turns.copy_moves(
        game, list(old.moves.filter(number__lte=copied).values_list("data", flat=True))
    )
    return turns.play(game, copied, move).game
