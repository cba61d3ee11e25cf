"""The fast form of the rules against the real one."""

from collections import Counter
from itertools import count, pairwise

from games.bots.tree.packed import ONE, as_move, as_play, pack, size, unpack
from games.bots.tree.simulation import Simulation
from games.rules import tree
from games.rules.shuffle import shuffle
from tests.bots.tree.playing import random_game


def pile(cards):
    return [ONE[card] for card in reversed(cards)]


def table_of(position):
    numbers = count(position.shuffles)

    def real_shuffle(cards):
        return pile(shuffle(unpack(cards), tree.CARDS, position.seed, next(numbers)))

    hands = [pack(hand) for hand in position.hands]
    return Simulation.of(tree.view(position, None), hands, pile(position.draw), real_shuffle)


def test_the_fast_rules_agree_with_the_real_ones_on_every_card():
    met = Counter()
    for seed in range(120):
        positions = random_game(seed)
        table = table_of(positions[0])
        for _, after in pairwise(positions):
            event = after.log[-1]
            met.update([type(event.move).__name__] + ["reshuffle"] * event.reshuffled)
            if isinstance(event.move, tree.Resign):  # no search imagines one, but play goes on
                table = None if after.over else table_of(after)
                continue
            table.play(as_play(event.move))
            assert tuple(map(unpack, table.hands)) == after.hands
            assert tuple(map(unpack, table.rows)) == after.rows
            assert (table.draw, unpack(table.discard)) == (pile(after.draw), after.discard)
            assert (tuple(table.vp), table.quiet, table.over) == (after.vp, after.quiet, after.over)
            if after.over:
                assert table.winner == after.places.index(1)
                met["stalemate" if after.owed is None else "last round"] += 1
            else:
                assert table.turn == after.turn
    assert set(met) >= {"Take", "Score", "Resign", "reshuffle", "last round"}


def test_the_fast_rules_agree_on_skips_and_a_stalemate():
    hands, rows = (("bell",), ("gift",)), ((), (), (), (), ("tree",) * 7)
    position = tree.Position("s", 15, hands, rows, draw=(), kept=(("bell",), ()))
    table = table_of(position)
    while not position.over:
        assert not table.over
        table.play(as_play(tree.Skip(position.turn)))
        position = tree.apply(position, tree.Skip(position.turn))
    assert (table.over, table.winner, table.quiet) == (True, 0, 10)


def test_playing_on_a_copy_leaves_the_table_alone():
    position = tree.start("s", 2, 15)
    table = table_of(position)
    before = repr(table)
    table.copy().play(as_play(tree.Take(0, 3, position.hands[0][:2])))
    assert repr(table) == before


def test_packing_holds_the_whole_deck_and_any_move():
    assert (unpack(pack(tree.DECK)), size(pack(tree.DECK))) == (tree.DECK, 89)
    sets = (tree.Set("bell", 0, 3), tree.Set("tree", 12, 2))
    for move in (tree.Take(1, 3, ("santa", "bell")), tree.Score(1, sets), tree.Skip(1)):
        assert as_move(1, as_play(move)) == move
