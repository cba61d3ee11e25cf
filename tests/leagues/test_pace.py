"""How many turns a stand-in plays in a December league. With -s, this prints the docs' figures."""

from collections import Counter
from datetime import date, timedelta
from functools import cache
from random import Random

import pytest

from games.bots.tree import choose
from games.leagues import timetable
from games.rules.tree import Skip, apply, start, view
from games.rules.tree.cards import must_skip
from games.tree import paces
from games.tree.models import MISSES_ALLOWED

DEALS, GAMES = 30, 300
HOUR = timedelta(hours=1)
BEGINS = timetable.moment(date(2026, 12, 1), timetable.STARTS, "UTC")
ENDS = timetable.moment(date(2026, 12, 24), timetable.ENDS, "UTC")
ROUND_ENDS = timetable.end_of_round(BEGINS, ENDS, timetable.rounds_within(ENDS - BEGINS) + 1)
MORNING, NOON, EVENING = (7, 10), (12, 15), (18, 22)
HABITS = {"0": [], "1": [EVENING], "2": [MORNING, EVENING], "3": [MORNING, NOON, EVENING]}


@cache
def positions_of(deal, seats):
    """The position before each move of a game between Elves and Reindeer."""
    position = start(f"deal {deal}", seats, timetable.target_for(seats, ROUND_ENDS - BEGINS))
    found = []
    while (turn := position.turn) is not None:
        if must_skip(position.hands[turn], position.rows):
            move = Skip(turn)
        else:
            found.append(position)
            move = choose(("elf", "reindeer")[(turn + deal) % 2], view(position, turn), deal)
        position = apply(position, move)
    return found


class Person:
    """Looks in at a random time within each of their habit's hours, every day."""

    def __init__(self, habit, dice):
        self.habit, self.missed, self.last_miss = habit, 0, BEGINS
        self.visits = [
            BEGINS.replace(hour=0) + (24 * day + dice.uniform(*hours)) * HOUR
            for day in range((ROUND_ENDS - BEGINS).days + 2)
            for hours in HABITS[habit]
        ]

    def next_visit(self, after):
        return next((visit for visit in self.visits if visit > after), ENDS)

    def is_away(self, now):
        """At their next visit they take their seat back."""
        if self.missed >= MISSES_ALLOWED and self.next_visit(self.last_miss) <= now:
            self.missed = 0
        return self.missed >= MISSES_ALLOWED


def turns_of(people, positions):
    """Yields each turn's player, and whether a stand-in played it."""
    now = BEGINS
    for position in positions:
        person, present = people[position.turn], [each for each in people if not each.is_away(now)]
        if person in present:
            due = now + paces.share_of(
                ROUND_ENDS - now, paces.turns_to_wait_for(position, len(present))
            )
            visit = person.next_visit(now)
            now = min(visit, due)
            person.missed, person.last_miss = (0 if visit <= due else person.missed + 1), now
        yield person, person.missed > 0
    assert now <= ROUND_ENDS


@pytest.mark.parametrize(
    ("table", "most"),
    [
        ("1233", 0.2),
        ("1123", 0.3),
        ("1111", 0.5),
        ("2222", 0.1),
        ("0123", 0.45),
        ("111", 0.5),
        ("11111", 0.5),
    ],
)
def test_people_play_most_of_their_own_turns(table, most):
    """Each digit of `table` is a player, and says how often they look in each day."""
    dice, turns, stood_in = Random(0), Counter(), Counter()
    for game in range(GAMES):
        people = [Person(habit, dice) for habit in dice.sample(table, len(table))]
        for person, missed in turns_of(people, positions_of(game % DEALS, len(table))):
            turns[person.habit] += 1
            stood_in[person.habit] += missed
    shares = {habit: stood_in[habit] / turns[habit] for habit in sorted(turns) if HABITS[habit]}
    print(table, {habit: f"{share:.0%}" for habit, share in shares.items()})
    assert max(shares.values()) < most
