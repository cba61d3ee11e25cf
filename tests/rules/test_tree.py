from dataclasses import replace

import pytest

from games.rules import tree
from games.rules.errors import IllegalMoveError
from games.rules.tree import Loss, Resign, Score, Set, Skip, Take
from games.rules.tree.cards import in_order, vp_for
from games.rules.tree.tracker import proven


def cards(text):
    return in_order(text.split())


def holding(*hands, **changes):
    position = tree.start("test", len(hands), 15)
    return replace(position, hands=tuple(map(cards, hands)), **changes)


def play(position, *moves):
    for move in moves:
        position = tree.apply(position, move)
    return position


def test_wendy_bob_and_poki():
    before = holding("snowman " * 3 + "tree " * 5, "snowman " * 3, "tree " * 4)
    after = play(before, Score(0, (Set("snowman", 3), Set("tree", 5))))
    assert after.vp == (3, 0, 0)
    assert after.log[-1].losses == (Loss(1, "snowman", 1), Loss(2, "tree", 2))
    assert after.hands == (in_order(before.draw[:3]), cards("snowman snowman"), cards("tree tree"))
    assert len(after.discard) == 5 + 1 + 2


def test_what_sets_are_worth():
    assert [vp_for(size) for size in range(2, 9)] == [0, 1, 1, 2, 3, 3, 3]


def test_own_cards_are_kept_before_santas_and_other_santas_stay():
    before = holding("bell " + "santa " * 4, "bell santa")
    after = play(before, Score(0, (Set("bell", 1, 4),)))
    assert after.kept[0] == cards("bell santa")
    assert after.hands[1] == cards("bell santa")


def test_a_last_round_goes_on_after_its_starter_resigns():
    before = holding("bell bell bell", "gift", "gift", target=1)
    after = play(before, Score(0, (Set("bell", 3),)), Resign(0), Take(1, 1))
    assert after.turn == 2
    assert play(after, Take(2, 1)).places == (3, 2, 1)
    assert play(after, Resign(2)).places == (3, 1, 2)


def test_resigning_fills_no_row_and_keeps_the_quiet_count():
    before = holding("bell", "gift", "tree", rows=((),) * 5, draw=(), quiet=4)
    after = play(before, Resign(1))
    assert (after.rows, after.quiet, after.turn, after.discard) == (before.rows, 4, 0, ("gift",))
    assert play(after, Skip(0)).turn == 2


def test_a_forced_discard_proves_as_many_cards_again():
    after = play(holding("bell bell bell", "bell " * 5 + "gift"), Score(0, (Set("bell", 3),)))
    assert proven(tree.view(after, None)) == ((), cards("bell bell"))


def score(*sets):
    keys = ("item", "cards", "santas")
    return {"seat": 0, "do": "score", "sets": [dict(zip(keys, s, strict=True)) for s in sets]}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (None, "JSON object"),
        ({"seat": 0, "do": ["take"]}, '"do"'),
        ({"seat": False, "do": "resign"}, '"seat"'),
        ({"seat": -1, "do": "resign"}, '"seat"'),
        ({"seat": 2, "do": "resign"}, "not in the game"),
        ({"seat": 0, "do": "skip"}, "may skip"),
        ({"seat": 0, "do": "take", "row": 0, "pay": []}, "no row 0"),
        ({"seat": 0, "do": "take", "row": 1, "pay": ["bell"]}, "costs"),
        ({"seat": 0, "do": "take", "row": 2, "pay": "bell"}, "list"),
        ({"seat": 0, "do": "take", "row": 3, "pay": ["gift", "gift"]}, "not all in the hand"),
        (score(), "at least one"),
        (score(("santa", 3, 0)), '"item"'),
        (score(("bell", 4, -1)), '"santas"'),
        (score(("bell", 2, 0)), "three or more"),
        (score(("bell", 10**30, 0)), "not all in the hand"),
        (score(("bell", 3, 0), ("bell", 3, 0)), "different item"),
        (score(("bell", 1, 2), ("gift", 1, 2)), "more Santas"),
    ],
)
def test_illegal_moves(move, reason):
    before = holding("bell " * 6 + "gift santa santa santa", "tree")
    with pytest.raises(IllegalMoveError, match=reason):
        tree.RULES.play(before, [move])
