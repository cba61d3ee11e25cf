from dataclasses import replace

import pytest

from games.rules.tree import Score, Set, Take, start, view
from games.tree.learning.hint_reasons import hint_reason

ROWS = (
    ("bell",),
    ("candy", "gift", "tree", "snowman"),
    ("gift", "tree", "stocking"),
    ("candy", "gift", "tree", "snowman", "stocking"),
    ("candy", "gift", "tree", "snowman", "stocking") * 2,
)
PAIR, THREE = ("bell", "bell", "reindeer"), ("bell",) * 3
SCORE = Score(0, (Set("bell", 3, 0),))
LAST_ROUND = {"owed": frozenset({0})}


@pytest.mark.parametrize(
    ("hand", "move", "facts", "expected"),
    [
        (PAIR, Take(0, 1, ()), {}, "That raises your hand’s worth from 0 to 1 VP."),
        (PAIR, Take(0, 2, ("reindeer",)), {}, "No row that you can pay for gains you more cards."),
        (PAIR, Take(0, 3, ("bell", "bell")), {}, "You gain 1 card."),
        (
            THREE,
            Take(0, 2, ("bell",)),
            {},
            "That pays from your set of 3 bells. No row that you can pay for gains you more cards.",
        ),
        (
            (*THREE, *["gift"] * 5),
            SCORE,
            {},
            "That scores only 1 of the 3 VP on offer. You keep 5 gifts for later.",
        ),
        (
            (*["bell"] * 5, *["gift"] * 3, "santa"),
            Score(0, (Set("bell", 5), Set("gift", 3, 1))),
            {},
            "That scores only 3 of the 4 VP on offer.",
        ),
        (PAIR, Take(0, 1, ()), LAST_ROUND, None),
        (THREE, SCORE, {}, "Scoring now keeps these VP safe from forced discards."),
        (THREE, SCORE, {"vp": (14, 0)}, "That reaches the target."),
        (
            THREE,
            SCORE,
            LAST_ROUND,
            "This is your last turn: cards left in your hand score nothing.",
        ),
    ],
)
def test_a_hint_claims_only_what_is_so(hand, move, facts, expected):
    seen = replace(view(start("00" * 32, 2, 15), 0), hand=hand, rows=ROWS, **facts)
    found = hint_reason(move, seen)
    assert (found and found.text) == expected
