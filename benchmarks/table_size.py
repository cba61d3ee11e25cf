"""Whether the size of a table gives an edge at a party. This is a simulation, with no server.

Each guest has a skill. In each hand, tokens go by skill plus luck, and score as in Rush.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from random import Random
from statistics import fmean

from games.parties import scoring, seating
from games.parties.timetable import HANDS
from games.rules.rush import points_for

SKILLS = {"weak": -1.0, "average": 0.0, "strong": 1.0}  # in standard deviations of the room
LUCK = 1.5  # in the same unit
ROUNDS = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=50_000, help="for each size and skill")
    parser.add_argument("--parties", type=int, default=10_000)


def run(options: Namespace) -> dict[str, object]:
    random = Random(1)
    figures: dict[str, object] = {}
    for name, skill in SKILLS.items():
        by_size = [averages(skill, size, options.tables, random) for size in (4, 5, 6)]
        figures[f"{name}_table_points_at_4_5_6"] = [round(raw, 2) for raw, _party in by_size]
        figures[f"{name}_party_points_at_4_5_6"] = [round(party, 1) for _raw, party in by_size]
    for guests in (9, 11):  # tables of 4 and 5, and of 5 and 6
        figures[f"finalists_of_{guests}"] = chances_of_the_final(guests, options.parties, random)
    return figures


def play(skills: Sequence[float], random: Random) -> list[int]:
    """Each seat's points at the table, after one round."""
    points = [0] * len(skills)
    for _hand in range(HANDS):
        speeds = [random.gauss(skill, LUCK) for skill in skills]
        order = sorted(range(len(skills)), key=speeds.__getitem__, reverse=True)
        for token, seat in enumerate(order[:-1]):
            points[seat] += points_for(token)
    return points


def averages(skill: float, size: int, tables: int, random: Random) -> tuple[float, float]:
    """The table points and the party points of a guest among others from the whole room."""
    rounds = [
        play([skill, *(random.gauss() for _other in range(size - 1))], random)
        for _table in range(tables)
    ]
    return fmean(each[0] for each in rounds), fmean(
        scoring.party_points(each)[0] for each in rounds
    )


def chances_of_the_final(guests: int, parties: int, random: Random) -> dict[int, float]:
    """By the size of a guest's first table, the percentage who reach the final."""
    reached: dict[int, list[bool]] = {}
    for _party in range(parties):
        skills = [random.gauss() for _guest in range(guests)]
        totals = {guest: scoring.Total() for guest in range(guests)}
        played: list[list[int]] = []
        for _round in range(ROUNDS - 1):
            tables = seating.seat(scoring.ranked(totals), played, random)
            played += tables
            for table in tables:
                points = play([skills[guest] for guest in table], random)
                gains = zip(scoring.party_points(points), scoring.leads(points), strict=True)
                for guest, (gain, lead) in zip(table, gains, strict=True):
                    totals[guest].points += gain
                    totals[guest].lead += lead
        final = seating.seat(scoring.ranked(totals), played, random, final=True)[0]
        for table in played[: len(seating.table_sizes(guests))]:
            reached.setdefault(len(table), []).extend(guest in final for guest in table)
    return {size: round(100 * fmean(reached[size]), 1) for size in sorted(reached)}
