"""An evening: a game, and the games of which it is a rematch."""

from games.tables.models import Game

LONGEST = 100


def game_ids(game: Game) -> list[int]:
    """This game first, then each earlier one."""
    chain, earlier = [game.pk], game.rematch_of_id
    while earlier and len(chain) < LONGEST:
        chain.append(earlier)
        earlier = Game.objects.filter(pk=earlier).values_list("rematch_of", flat=True).first()
    return chain
