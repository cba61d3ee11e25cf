"""Tree's guided game, played by the rules alone: as advised, and with one stray move."""

from itertools import permutations, product

from games.bots import teacher
from games.rules.tree import ITEMS, SANTA, Score, Set, Take, apply, start, view
from games.rules.tree.cards import SMALLEST_SET, rows_in_reach
from games.tree.learning.guided import SEED, TARGET
from games.tree.learning.lessons import is_same, lesson_for


def advised_move(now):
    """The teacher's move, or the one that the guide names."""
    seen = view(now, now.turn)
    return teacher.choose(seen) if now.turn else lesson_for(seen).move


def followed(now=None, how=advised_move):
    """This position, or the first, and each later one."""
    path = [now or start(SEED, 2, TARGET)]
    while not path[-1].over:
        path.append(apply(path[-1], how(path[-1])))
    return path


def every_move(now):
    """Each row with each payment in each order, and each choice of sets of each size."""
    hand = now.hands[0]
    for row in rows_in_reach(hand, now.rows):
        for pay in dict.fromkeys(permutations(hand, row - 1)):
            yield Take(0, row, pay)
    santas = hand.count(SANTA)

    def sets_of(item):
        sizes = product(range(hand.count(item) + 1), range(santas + 1))
        return [None, *(Set(item, *size) for size in sizes if sum(size) >= SMALLEST_SET)]

    for choice in product(*map(sets_of, ITEMS)):
        sets = tuple(each for each in choice if each)
        if sets and sum(each.santas for each in sets) <= santas:
            yield Score(0, sets)


def stray_paths(planned):
    """The positions of every game in which the learner leaves the `planned` ones exactly once."""
    for at, now in enumerate(planned):
        if now.turn == 0:
            advised = advised_move(now)
            for move in every_move(now):
                if not is_same(move, advised):
                    yield planned[: at + 1] + followed(apply(now, move))
