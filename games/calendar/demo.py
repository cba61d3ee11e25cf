"""Sample tries for `xmas demo`."""

from datetime import UTC, datetime, time
from random import Random

from django.utils import timezone

from games.bots.door.deals import Deal, choose_deal
from games.bots.door.search import solve
from games.bots.tree import reindeer
from games.bots.tree.packed import as_move, pack
from games.calendar import days, doors
from games.calendar.champions import crown_all_due
from games.calendar.models import Door, Try
from games.calendar.playing import set_position
from games.calendar.progress import Progress
from games.demo.population import Population
from games.rules.tree import Position, parse_move
from games.rules.tree import door as rules
from games.rules.tree.cards import rows_in_reach

ROUGH_TRIES = 8  # made for each door and shared out, so that a large demo fills quickly
MOST_PLAYERS = 200


def fill(population: Population, dice: Random, **kwargs: object) -> None:
    """The doors up to today, and tries at them. The first player still has today's to play."""
    today, now = timezone.localdate(timezone=UTC), timezone.now()
    for day in sorted(day for day in days.wanted() if day <= today):
        secret = f"{dice.getrandbits(256):064x}"
        # Choosing a deal takes a second, which is spent only on the one that is left to play.
        deal = (
            choose_deal(secret, days.level_of(day))
            if day == today
            else Deal(secret, solve(rules.start(secret)))
        )
        door, at = doors.store(day, deal), min(datetime.combine(day, time(9), UTC), now)
        rough = [rough_try(door, dice) for _ in range(ROUGH_TRIES)]
        best = rules.after(door.seed, map(parse_move, door.solution), door.best)
        tries: list[Try] = []
        for player in population.players[day == today : MOST_PLAYERS]:
            own: list[Try] = []
            skill, plays = population.skills[player], dice.random() < 0.8
            while plays and not Progress(tuple(own)).is_over:
                this = Try(player=player, door=door, number=len(own) + 1, started_at=at)
                set_position(this, best if dice.random() < skill / 2 else dice.choice(rough))
                this.finished_at = at
                own.append(this)
            tries += own
        Try.objects.bulk_create(tries)
    crown_all_due()


def rough_try(door: Door, dice: Random) -> Position:
    """Any four rows, paid for with the least useful cards."""
    position = door.after([])
    while not position.over:
        hand = position.hands[0]
        price = dice.choice(rows_in_reach(hand, position.rows)) - 1
        pay = reindeer.least_useful(pack(hand))[:price]
        position = rules.apply(position, as_move(0, (pay, ())))
    return position
