"""How Christmas Rush is opened, started and closed."""

from games.rush import views
from games.rush.forms import BOTS, RushOptions, describe
from games.rush.hosting import leases
from games.rush.models import Lease
from games.tables import store, updates
from games.tables.kinds import GameKind
from games.tables.models import Game, Seat


def leave(game: Game, seat: Seat) -> None:
    """Only the table's owner stores moves. It sees this mark, and puts the seat out."""
    if seat.number is not None and store.position_of(game).lives[seat.number]:
        seat.conduct = Seat.Conduct.LEFT
        seat.save(update_fields=["conduct"])
        updates.announce(game)


def close(game: Game) -> None:
    store.end(game, None)
    Lease.objects.filter(game=game).delete()


KIND = GameKind(
    options_form=RushOptions,
    describe=describe,
    bots=BOTS,
    solo_bots=("gentle", "gentle", "steady"),
    solo_settings={},
    page=views.page,
    begin=leases.offer,
    leave=leave,
    close=close,
    lobby_seat_template="rush/_head_start.html",
    screen_route="rush:screen",
)
