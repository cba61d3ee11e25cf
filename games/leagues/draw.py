"""Drawing the tables of a round, without Django.

Everyone has two games in a round, in mirrored seats: first and last, or second and last but one,
or the middle twice. The first seats go to those who have had the fewest. Within those rules, a
search swaps players between tables so that as many as possible meet for the first time.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

Table = tuple[int, ...]  # players, in seat order
Spot = tuple[int, int]  # a table and a seat at it

GAMES_IN_A_ROUND = 2
USUAL_SIZE = 4
LARGEST_SIZE = 5
SWAPS = 6000
REPEAT = 10  # the cost of meeting someone again, so that a new opponent outweighs an even spread
SETBACK_ODDS = 0.01  # of taking a swap that makes things worse, which gets the search unstuck


def table_sizes(players: int) -> list[int]:
    """Tables of four, and two of three if the number is odd. Five or fewer all play together."""
    if players <= LARGEST_SIZE:
        return [players] * GAMES_IN_A_ROUND
    threes = [3, 3] if players % 2 else []
    return [USUAL_SIZE] * ((GAMES_IN_A_ROUND * players - sum(threes)) // USUAL_SIZE) + threes


def draw_round(players: Sequence[int], earlier: Sequence[Table], dice: Random) -> list[Table]:
    """The next round's tables for two or more players, given the tables of the earlier rounds."""
    firsts = Counter(table[0] for table in earlier)
    waiting = sorted(dice.sample(players, len(players)), key=lambda player: firsts[player])
    tables = [[0] * size for size in table_sizes(len(players))]
    alike: list[list[Spot]] = []  # swapping within one of these keeps everyone's seats mirrored
    for seat in range(LARGEST_SIZE // 2):
        having = [index for index, table in enumerate(tables) if len(table) >= 2 * (seat + 1)]
        for early, late in zip(having, having[1:] + having[:1], strict=True):
            tables[early][seat] = tables[late][-1 - seat] = waiting.pop(0)
        alike += [[(index, each) for index in having] for each in (seat, -1 - seat) if having]
    for table in tables:
        if len(table) % 2:
            table[len(table) // 2] = waiting[0]
    if len(players) <= LARGEST_SIZE:
        return [tuple(table) for table in tables]
    return _mix(tables, alike, earlier, dice)


def _mix(
    tables: list[list[int]], alike: list[list[Spot]], earlier: Sequence[Table], dice: Random
) -> list[Table]:
    met = Counter(pair for table in (*earlier, *tables) for pair in combinations(sorted(table), 2))

    def cost_of(meetings: int) -> int:
        return REPEAT + meetings if meetings else 0

    def replace(spot: Spot, by: int) -> int:
        """Seat this player in place of another, and return the change in cost."""
        table, change = tables[spot[0]], 0
        old, table[spot[1]] = table[spot[1]], by
        for other in table:
            if other != by:
                parted, joined = _pair(old, other), _pair(by, other)
                met[parted] -= 1
                change += cost_of(met[joined]) - cost_of(met[parted])
                met[joined] += 1
        return change

    cost = lowest = sum(cost_of(each) for meetings in met.values() for each in range(meetings))
    best = [tuple(table) for table in tables]
    for _swap in range(SWAPS):
        if not lowest:
            break
        here, there = dice.sample(dice.choice(alike), 2)
        one, other = tables[here[0]][here[1]], tables[there[0]][there[1]]
        if one in tables[there[0]] or other in tables[here[0]]:
            continue
        change = replace(here, other) + replace(there, one)
        if change > 0 and dice.random() > SETBACK_ODDS ** (change / (2 * REPEAT)):
            change += replace(here, one) + replace(there, other)
        cost += change
        if cost < lowest:
            lowest, best = cost, [tuple(table) for table in tables]
    return best


def _pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def finalists_among(players: int) -> int:
    return 2 if players <= 4 else 3 if players <= 7 else 4
