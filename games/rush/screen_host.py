"""A host who has no seat and runs the table from a big screen.

While that host is away, a player has the host's controls, and gives them back on their return. The
NEW_HOST remark stores the original host in `by`, so this survives a restart or a merge of players.
"""

from games.tables import seats
from games.tables.models import Game, Remark, Seat
from games.tables.updates import announce


def id_of(game: Game) -> int | None:
    if not game.seats.filter(player=game.host_id).exists():
        return game.host_id
    handovers = game.remarks.filter(what=Remark.What.NEW_HOST, by__deleted=False, by__banned=False)
    return handovers.values_list("by", flat=True).last()


def hand_over(game: Game, heir: Seat) -> None:
    original_host = id_of(game)
    if seats.hand_over(game, heir) and original_host:
        remark = game.remarks.latest("pk")
        remark.by_id = original_host
        remark.save(update_fields=["by"])


def hand_back(game: Game) -> None:
    game.host_id = id_of(game) or game.host_id
    game.save(update_fields=["host"])
    announce(game)


def settle(game: Game) -> None:
    """Give the controls to whoever should host a rematch. Call as the game ends."""
    if id_of(game) not in (None, game.host_id):
        hand_back(game)
    elif game.seats.filter(player=game.host_id, conduct=Seat.Conduct.LEFT).exists():
        seats.hand_over(game)
