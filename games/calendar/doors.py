"""Making each day's door ahead of time. No request ever does this."""

import secrets
from datetime import date

from games.bots.door.deals import Deal, choose_deal
from games.bots.tree.process_pool import run_in_pool
from games.calendar import days
from games.calendar.models import Door

LONGEST_CHOICE = 120.0  # seconds; it takes about one, but its process has a low priority


def missing() -> list[date]:
    wanted = days.wanted()
    made = set(Door.objects.filter(day__in=wanted).values_list("day", flat=True))
    return [day for day in wanted if day not in made]


def make(day: date) -> None:
    secret, level = secrets.token_hex(32), days.level_of(day)
    store(day, run_in_pool(choose_deal, secret, level, timeout=LONGEST_CHOICE))


def store(day: date, deal: Deal) -> Door:
    """A day's first deal stands, since someone may be playing it."""
    best, moves = deal.solution
    fields = {"seed": deal.seed, "best": best, "solution": [move.as_record() for move in moves]}
    return Door.objects.get_or_create(day=day, defaults=fields)[0]
