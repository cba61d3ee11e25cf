"""What Christmas Rush supplies to the rest of the site."""

from django.utils.translation import gettext_lazy as _

from games.bots.rush import MATCHED
from games.rules.rush import VERSIONS
from games.rush import matching, screen_host, views
from games.rush.forms import BOTS, DEFAULT_SETTINGS, RushOptions, describe
from games.rush.hosting import leases
from games.rush.log import outs_of
from games.rush.models import Lease
from games.tables import store, updates
from games.tables.kinds import GameKind
from games.tables.models import Game, Seat


def begin(game: Game) -> None:
    matching.set_speed(game)
    leases.offer(game)


def leave(game: Game, seat: Seat) -> None:
    """Mark the seat as left. The process that runs the table sees this and stores the move."""
    if seat.number not in outs_of(game):
        seat.conduct = Seat.Conduct.LEFT
        seat.save(update_fields=["conduct"])
        updates.announce(game)


def close(game: Game) -> None:
    screen_host.settle(game)
    store.end(game, None)
    Lease.objects.filter(game=game).delete()


KIND = GameKind(
    options_form=RushOptions,
    describe=describe,
    bots={**BOTS, MATCHED: _("At your speed")},
    unlisted_bots=(MATCHED,),
    solo_bots=(MATCHED,) * 3,
    solo_settings=DEFAULT_SETTINGS,
    page=views.page,
    begin=begin,
    leave=leave,
    close=close,
    lobby_seat_template="rush/_head_start.html",
    screen_route="rush:screen",
    rules_route="rush:rules",
    guided_route="rush:guided",
    versions=VERSIONS,
    live=True,
    together_settings=DEFAULT_SETTINGS,
    plays_in_pairs=True,
    label=_("Christmas Rush"),
    blurb=_("Pass cards as fast as you can. When anyone has four alike, grab a token!"),
    who_plays=_("2 to 12 players, live"),
    rules_label=_("How to play Christmas Rush"),
    nothing_to_replay=_("No hand has finished yet."),
    icon="token",
    scene="site/scene-rush.svg",
    has_reactions=True,
    urlconfs=("games.rush.urls",),
    socket_urlconf="games.rush.routing",
    replay="games.rush.replay.RushReplay",
    demo="games.rush.demo.SAMPLE",
)
