"""Who sits with whom. These are pure functions, and a guest is any whole number."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations, product
from math import ceil
from random import Random

SMALLEST, USUAL, LARGEST = 4, 5, 6
REACH = 3  # how many tables up or down a guest may be moved, to avoid a repeat

Tables = list[list[int]]


def table_sizes(guests: int) -> list[int]:
    """Tables of 4 to 6 that differ by one at most, largest first. Up to 7 guests share a table."""
    if guests < 2 * SMALLEST:
        return [guests]
    tables = min(max(round(guests / USUAL), ceil(guests / LARGEST)), guests // SMALLEST)
    size, spare = divmod(guests, tables)
    return [size + 1] * spare + [size] * (tables - spare)


def seat(
    ranked: Sequence[int], earlier: Iterable[Sequence[int]], random: Random, final: bool = False
) -> Tables:
    """Seat the guests near their neighbours in `ranked`, with few repeats of `earlier` tables.

    In a final, the first table is exactly the leaders. The order at each table is random.
    """
    sizes = table_sizes(len(ranked))
    fixed = int(final)
    # Otherwise the leaders would always have the larger tables.
    sizes[fixed:] = random.sample(sizes[fixed:], len(sizes) - fixed)
    queue = iter(ranked)
    tables = [[next(queue) for _seat in range(size)] for size in sizes]
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    for distance in range(1, REACH + 1):
        while _swap_within(tables[fixed:], distance, met):
            pass
    return [random.sample(table, len(table)) for table in tables]


def _swap_within(tables: Tables, distance: int, met: Counter[tuple[int, int]]) -> bool:
    """Swap guests between nearby tables wherever that saves a repeat. Returns whether any did."""

    def repeats(guest: int, table: list[int], without: int) -> int:
        return sum(met.get((guest, other), 0) for other in table if other != without)

    swapped = False
    for index, upper in enumerate(tables):
        for lower in tables[index + 1 : index + 1 + distance]:
            if not any(pair in met for each in (upper, lower) for pair in permutations(each, 2)):
                continue
            # Those who are closest in standing are tried first.
            for i, j in product(reversed(range(len(upper))), range(len(lower))):
                down, up = upper[i], lower[j]
                now = repeats(down, upper, down) + repeats(up, lower, up)
                if now and repeats(down, lower, up) + repeats(up, upper, down) < now:
                    upper[i], lower[j], swapped = up, down, True
    return swapped
