"""A holiday stops a player's clocks in all their games, for up to 21 days a year."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from games.players.models import Player
from games.rules.tree import RULES
from games.tables.models import Game, Seat, Status
from games.tables.updates import announce
from games.tree import clocks
from games.tree.models import Clock
from games.tree.paces import pace_of

ALLOWANCE = timedelta(days=21)


def whole_days(left: timedelta) -> int:
    """The days to speak of. A holiday that was ended within the hour does not cost one."""
    return (left + timedelta(hours=1)).days


def time_left(player: Player) -> timedelta:
    """This year's unused allowance. A holiday counts towards the local year in which it began."""
    now = timezone.localtime(timezone=ZoneInfo(player.time_zone))
    new_year = now.replace(month=1, day=1, hour=0, minute=0, second=0, microsecond=0)
    taken = player.holidays.filter(began_at__gte=new_year)
    return max(ALLOWANCE - sum((each.length for each in taken), timedelta()), timedelta())


@transaction.atomic
def begin(player: Player, length: timedelta) -> None:
    """Start a holiday of `length`, or of what is left of the allowance if that is less."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)  # guards against a double tap
    length = min(length, time_left(player))
    if length > timedelta() and not clocks.holiday_end(player):
        now = timezone.now()
        player.holidays.create(began_at=now, ends_at=now + length)
        set_clocks(player, player)


@transaction.atomic
def end(player: Player) -> None:
    now = timezone.now()
    if player.holidays.filter(ends_at__gt=now).update(ends_at=now):
        set_clocks(player, player)


def set_clocks(seated: Player, holidaymaker: Player) -> None:
    """Stop or restart the clocks at `seated`'s seats to match `holidaymaker`'s holiday.

    The two are the same player, except during a merge.
    """
    seats = Seat.objects.filter(player=seated)
    games = Game.objects.filter(kind=RULES.name, status=Status.PLAYING, pk__in=seats.values("game"))
    runs_from = clocks.holiday_end(holidaymaker) or timezone.now()
    for game in games.select_for_update().order_by("pk"):
        theirs = Clock.objects.filter(game=game, seat__player=seated)
        if pace_of(game).holidays and (clock := theirs.exclude(mode=Clock.Mode.PAUSE).first()):
            clocks.hold_until(clock, runs_from)
            announce(game)
