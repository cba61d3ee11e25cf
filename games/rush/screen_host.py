"""A host who runs the table with no seat. Players only borrow the controls from them.

The remark that names a new host says from whom, so this outlasts a restart and follows a merge.
"""

from games.tables import seats
from games.tables.models import Game, Remark, Seat
from games.tables.updates import announce


def id_of(game: Game) -> int | None:
    if not game.seats.filter(player=game.host_id).exists():
        return game.host_id
    lent = game.remarks.filter(what=Remark.What.NEW_HOST, by__deleted=False, by__banned=False)
    return lent.values_list("by", flat=True).last()


def hand_over(game: Game, heir: Seat) -> None:
    lender = id_of(game)
    if seats.hand_over(game, heir) and lender:
        remark = game.remarks.latest("pk")
        remark.by_id = lender
        remark.save(update_fields=["by"])


def hand_back(game: Game) -> None:
    game.host_id = id_of(game) or game.host_id
    game.save(update_fields=["host"])
    announce(game)
