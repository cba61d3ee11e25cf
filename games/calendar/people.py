"""What the calendar keeps about a player."""

from itertools import groupby

from games.calendar.models import Subscription, Try
from games.calendar.notices import is_subscribed
from games.calendar.progress import Progress
from games.core.downloads import ROWS
from games.players.models import Player
from games.rules.fields import Json

EXPORTED = ("number", "takes", "late", "started_at", "finished_at", "vp", "stars")


def merge(guest: Player, into: Player) -> None:
    contested = into.tries.filter(door__in=guest.tries.values("door")).values("door")
    both = Try.objects.filter(player__in=[guest, into], door__in=contested)
    tries = list(both.order_by("door", "started_at", "pk"))
    Try.objects.filter(pk__in=[each.pk for each in tries]).delete()
    for _door, at_door in groupby(tries, lambda each: each.door_id):
        kept = _first_tries(list(at_door))
        for number, each in enumerate(kept, 1):
            each.player, each.number = into, number
        Try.objects.bulk_create(kept)
    guest.tries.update(player=into)
    into.crownings.add(*guest.crownings.all())
    guest.crownings.clear()
    subscription = Subscription.objects.filter(player=guest)
    if is_subscribed(into):
        subscription.delete()
    else:
        subscription.update(player=into)


def _first_tries(tries: list[Try]) -> list[Try]:
    """The earliest tries stand, so that playing under two names wins no extra one."""
    finished = [each for each in tries if each.finished_at]
    unfinished = [each for each in tries if not each.finished_at]
    kept: list[Try] = []
    for each in finished + unfinished[:1]:
        if not Progress(tuple(kept)).is_over:
            kept.append(each)
    return kept


def forget(player: Player) -> None:
    """A champion stays in the yearbook, as a former player."""
    player.tries.all().delete()
    Subscription.objects.filter(player=player).delete()


def lazy_export(player: Player) -> Json:
    tries = player.tries.select_related("door").order_by("door__day", "number")
    return {
        "daily_notice": is_subscribed(player),
        "tries": (
            {"day": each.door.day, "best": each.door.best}
            | {name: getattr(each, name) for name in EXPORTED}
            for each in tries.iterator(ROWS)
        ),
        "champion_of": [
            {"circle": each.circle.name, "year": each.year, "stars": each.stars}
            for each in player.crownings.select_related("circle").order_by("pk")
        ],
    }
