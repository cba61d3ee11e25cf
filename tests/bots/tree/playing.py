"""Games and positions for the bots' tests."""

from collections import Counter
from dataclasses import replace
from random import Random

from games.bots.tree import choose
from games.rules import tree
from games.rules.records import Record
from games.rules.tree.cards import in_order, rows_in_reach


def cards(text):
    """`cards("3 bell, gift")` is three bells and a gift."""
    groups = (part.split() for part in text.split(",") if part.strip())
    return in_order(words[-1] for words in groups for _ in range(int([1, *words][-2])))


ROWS = (
    "tree",
    "candy, gift",
    "reindeer, snowman, stocking",
    "candy, gift, reindeer, stocking, tree",
    "candy, gift, reindeer, 2 snowman, stocking, tree",
)


def laid_out(*hands, vp=None, rows=ROWS, target=15, **changes):
    """A position in which everyone saw each hand being picked up."""
    hands, rows = tuple(map(cards, hands)), tuple(map(cards, rows))
    rest = list((Counter(tree.DECK) - Counter(sum(hands + rows, ()))).elements())
    Random(0).shuffle(rest)
    kept = tuple(tuple(rest.pop() for _ in range(count)) for count in vp or [0] * len(hands))
    log = tuple(tree.Event(tree.Take(seat, 1), taken=hand) for seat, hand in enumerate(hands))
    position = tree.Position("s", target, hands, rows, tuple(rest), kept, log=log)
    return replace(position, rewards=((),) * len(log), **changes)


def any_move(position, random):
    """Mostly legal nonsense: odd payments, partial sets, Santas alone, resignations."""
    if random.random() < 0.01:
        return tree.Resign(random.choice(position.playing))
    seat = position.turn
    hand, sets = position.hands[seat], []
    santas = hand.count(tree.SANTA)
    for item in random.sample(tree.ITEMS, len(tree.ITEMS)):
        held = hand.count(item)
        if held + santas >= 3 and (not sets or random.random() < 0.6):
            own = random.randint(max(0, 3 - santas), held)
            sets.append(tree.Set(item, own, random.randint(max(0, 3 - own), santas)))
            santas -= sets[-1].santas
    moves = [
        tree.Take(seat, row, tuple(random.sample(hand, row - 1)))
        for row in rows_in_reach(hand, position.rows)
    ]
    if sets:
        moves.append(tree.Score(seat, tuple(sets)))
    return random.choice(moves) if moves else tree.Skip(seat)


def random_game(seed):
    """Every position of a game of 2 to 5 players."""
    random, seats = Random(seed), 2 + seed % 4
    target = random.choice([3, tree.DEFAULT_TARGETS[seats], 20])
    positions = [tree.start(str(seed), seats, target)]
    while not positions[-1].over:
        positions.append(tree.apply(positions[-1], any_move(positions[-1], random)))
    return positions


def bot_game(*bots, seed="s", target=5):
    position = tree.start(seed, len(bots), target)
    while not position.over:
        position = tree.apply(position, choose(bots[position.turn], own_view(position)))
    moves = tuple(event.move.as_record() for event in position.log)
    return Record("tree", target, bots, seed, moves)


def own_view(position):
    return tree.view(position, position.turn)


def with_other_secrets(position, seat):
    """The same to `seat`, with another seed and all cards that it cannot see dealt again."""
    others = [hand for other, hand in enumerate(position.hands) if other != seat]
    hidden = list(sum(others, position.draw))
    Random(1).shuffle(hidden)
    hands = tuple(
        hand if other == seat else in_order(hidden.pop() for _ in hand)
        for other, hand in enumerate(position.hands)
    )
    return replace(position, seed="another", hands=hands, draw=tuple(hidden))
