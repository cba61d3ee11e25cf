"""Imagined hands agree with all that the table saw."""

from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest

from games.bots.tree.history import Batch, History
from games.bots.tree.packed import pack, unpack
from games.bots.tree.sampler import worlds
from games.rules import tree
from games.rules.tree.tracker import proven
from tests.bots.tree.playing import cards, laid_out, random_game


def imagine(position, seat, count):
    return list(islice(worlds(tree.view(position, seat), Random(0)), count))


def unplayed(positions):
    return [position for position in positions if not position.over]


@pytest.mark.parametrize("seed", range(16))
def test_worlds_hold_the_right_cards(seed):
    for position in unplayed(random_game(seed))[seed % 7 :: 7]:
        seat, last = position.turn, position.log[-1:]
        seen = tree.view(position, seat)
        assert History(seen).explains_the_view
        for table in imagine(position, seat, 5):
            hands = [unpack(hand) for hand in table.hands]
            assert hands[seat] == seen.hand
            assert tuple(map(len, hands)) == seen.hand_sizes
            assert len(table.draw) == seen.draw
            assert sum(table.hands + table.draw) == pack(sum(position.hands, position.draw))
            for hand, known in zip(hands, proven(seen), strict=True):
                assert not Counter(known) - Counter(hand)
            for event in last:
                lost = Counter({(loss.seat, loss.card): loss.count for loss in event.losses})
                for each in getattr(event.move, "sets", ()):
                    for other in set(range(len(hands))) - {event.move.seat}:
                        assert hands[other].count(each.item) - lost[other, each.item] in (0, 1)


@pytest.mark.parametrize("seed", range(16))
def test_the_limits_never_rule_out_the_truth(seed):
    positions = random_game(seed)
    end = positions[-1]
    for seat, holder in History(tree.view(end, 0)).hands.items():
        rewards = zip(end.log, end.rewards, strict=True)
        drawn = [reward for event, reward in rewards if reward and event.move.seat == seat]
        unseen = 0
        for batch, truth in zip(holder.batches, [positions[0].hands[seat], *drawn], strict=True):
            unseen += pack(truth)
            assert batch.misfit(unseen) == 0
        assert unpack(holder.hand(unseen)) == end.hands[seat]


def test_losing_nothing_to_a_set_shows_at_most_one_of_its_item():
    deals = (tree.start(str(seed), 2, 15) for seed in range(5000))
    position = next(p for p in deals if p.hands[0] == cards("3 bell") and "bell" not in p.hands[1])
    position = tree.apply(position, tree.Score(0, (tree.Set("bell", 3),)))
    bells = {unpack(table.hands[1]).count("bell") for table in imagine(position, 0, 600)}
    assert bells == {0, 1}


def test_a_reshuffled_pile_holds_only_what_was_discarded():
    checked = 0
    for seed in range(16):
        positions = unplayed(random_game(seed))
        for before, after in pairwise(positions):
            if after.log[-1].reshuffled and isinstance(after.log[-1].move, tree.Take):
                for table in imagine(after, after.turn, 3):
                    assert not Counter(unpack(sum(table.draw))) - Counter(before.discard)
                checked += bool(after.draw)
    assert checked > 5


def test_a_skip_shows_a_hand_with_no_set():
    batch = Batch(piles=[0, 0], skips=[Counter(bell=1)])
    assert batch.misfit(pack(cards("bell, gift"))) == 0
    assert batch.misfit(pack(cards("bell, santa"))) > 0


def test_an_unseen_hand_is_drawn_evenly_from_the_unseen_cards():
    position = tree.start("s", 2, 15)
    unseen = Counter(position.hands[1] + position.draw)
    dealt = Counter(card for table in imagine(position, 0, 3000) for card in unpack(table.hands[1]))
    for card in tree.CARDS:
        assert dealt[card] / dealt.total() == pytest.approx(unseen[card] / unseen.total(), abs=0.02)


def test_a_position_with_no_history_is_still_dealt():
    position = replace(laid_out("4 bell", "5 gift", vp=(3, 2)), log=(), rewards=())
    for table in imagine(position, 0, 5):
        assert len(unpack(table.hands[1])) == 5
        assert sum(table.hands + table.draw) == pack(sum(position.hands, position.draw))
