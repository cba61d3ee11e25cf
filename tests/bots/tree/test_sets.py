from itertools import product
from random import Random

import pytest

from games.bots.tree.packed import pack
from games.bots.tree.sets import best_sets, most_vp
from games.rules.tree import DECK, ITEMS, SANTA, Set
from games.rules.tree.cards import vp_for
from tests.bots.tree.playing import cards


@pytest.mark.parametrize(
    ("hand", "sets"),
    [
        ("", []),
        ("2 bell, 2 gift", []),
        ("4 bell", [Set("bell", 3)]),
        ("3 bell, santa", [Set("bell", 3)]),
        ("4 bell, santa", [Set("bell", 4, 1)]),
        ("8 bell, 2 santa", [Set("bell", 6)]),
        ("5 bell, 2 gift, 2 santa", [Set("bell", 5, 1), Set("gift", 2, 1)]),
    ],
)
def test_best_sets_keep_what_earns_nothing(hand, sets):
    assert best_sets(cards(hand)) == tuple(sets)


def test_santas_alone_are_a_set():
    assert [(each.cards, each.santas) for each in best_sets(cards("5 santa"))] == [(0, 5)]


def test_no_way_of_sharing_the_santas_scores_more_or_spends_fewer():
    random = Random(0)
    for _ in range(150):
        hand = (*random.sample(DECK[:84], random.randrange(30)), *[SANTA] * random.randrange(4))
        santas = hand.count(SANTA)
        best = max(
            (sum(vp_for(hand.count(i) + n) for i, n in zip(ITEMS, share, strict=True)), -sum(share))
            for share in product(range(santas + 1), repeat=len(ITEMS))
            if sum(share) <= santas
        )
        sets = best_sets(hand)
        assert (sum(each.vp for each in sets), -sum(each.santas for each in sets)) == best
        assert most_vp(pack(hand)) == best[0]
        assert all(each.cards <= hand.count(each.item) for each in sets)
