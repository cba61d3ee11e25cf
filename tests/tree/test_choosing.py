"""Drafts, previews and the tracker, which need no database."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from django.template.loader import render_to_string

from games.bots.tree import choose
from games.rules.tree import CARDS, Score, Set, Skip, Take, apply, start, view
from games.rules.tree.cards import in_order
from games.rules.tree.tracker import proven
from games.tree import log_entries
from games.tree.choosing import Choosing
from games.tree.drafts import STEPPERS, Draft, after_tap, offer
from games.tree.moments import moments_since
from games.tree.previews import preview
from games.tree.tracking import known_cards
from harness.tree_taps import taps_for

NAMES = ["Wendy", "Bob", "Poki"]


def holding(*hands):
    return replace(start("s", 3, 12), hands=tuple(in_order(hand.split()) for hand in hands))


def tapped(hand, *taps):
    seen, draft = view(holding(hand, "", ""), 0), Draft()
    for tap in taps:
        draft = after_tap(draft, seen, tap)
    return draft


def positions(seed, seats):
    now = start(str(seed), seats, 20)
    while not now.over:
        yield now
        now = apply(now, choose("elf" if now.turn == 1 else "reindeer", view(now, now.turn), seed))


@pytest.mark.parametrize(
    ("taps", "draft"),
    [
        (["row-2"], Draft(2, ("gift",))),
        (["row-5"], Draft(5, ("santa", "bell", "bell", "gift"))),
        (["row-2", "card-bell"], Draft(2, ("bell",))),
        (["row-2", "card-bell", "row-2"], Draft(2, ("bell",))),
        (["row-2", "card-tree"], Draft(2, ("gift",))),
        (["row-3"], Draft(3, ("bell", "gift"))),
        (["row-3", "card-santa"], Draft(3, ("santa", "gift"), slot=2)),
        (["row-3", "card-santa", "card-bell"], Draft(3, ("santa", "bell"))),
        (["row-3", "card-gift"], Draft(3, ("gift", "bell"), slot=2)),
        (["row-3", "slot-2"], Draft(3, ("bell", "bell"), slot=2)),
        (["row-3", "slot-2", "card-santa"], Draft(3, ("bell", "santa"))),
        (["row-5", "slot-2"], Draft(5, ("santa", "bell", "bell", "gift"), slot=2)),
        (["row-3", "clear"], Draft()),
        (["card-gift"], Draft()),
        (["card-bell"], Draft(sets=(Set("bell", 2, 1),))),
        (["card-santa"], Draft(sets=(Set("bell", 2, 1),))),
        (["best", "card-bell"], Draft()),
        (["best", "tame-bell", "more-bell"], Draft(sets=(Set("bell", 2, 0),))),
        (["row-9", "slot-4", "card-coal", "more-", "offer-2-tree", "?"], Draft()),
    ],
)
def test_what_taps_make(taps, draft):
    assert tapped("bell bell gift santa", *taps) == draft


def test_santas_alone_make_a_set_of_any_item():
    assert tapped("santa santa santa", "set-tree").sets == (Set("tree", 0, 3),)


def test_a_row_that_cannot_be_paid_for_cannot_be_chosen():
    assert (tapped("bell", "row-2").row, tapped("bell", "row-3").row) == (2, 0)


def test_any_move_can_be_offered_and_no_taps_make_an_illegal_one_look_ready():
    taps = ["best", *(f"{what}-{n}" for what in ("row", "slot") for n in range(6))]
    taps += [f"{what}-{card}" for what in ("card", "set", *STEPPERS) for card in CARDS]
    random, ready = Random(1), 0
    for now in positions(1, 3):
        seen, draft = view(now, now.turn), Draft()
        move = choose("elf", seen)
        assert after_tap(draft, seen, offer(move)).move(now.turn) == move
        for tap in random.choices(taps, k=60):
            draft = after_tap(draft, seen, tap)
            if draft.is_ready(seen):
                ready += 1
                apply(now, draft.move(now.turn))
    assert ready > 100


def test_the_preview_shows_the_vp_and_only_proven_discards():
    now = holding("bell snowman snowman snowman", "snowman " * 4, "snowman " * 4)
    draft, seen = Draft(sets=(Set("snowman", 3),)), view(now, 0)
    shown = preview(draft, seen, NAMES, [("snowman",) * 3, ("snowman",) * 3, ("snowman",)])
    assert [line.text for line in shown.lines] == ["You reach 1 VP.", "You draw at least 1 card."]
    assert len(preview(draft, seen, NAMES, None).lines) == 1


@pytest.mark.parametrize("bot", ["elf", "reindeer"])
def test_the_buttons_on_the_board_can_make_any_move(bot):
    for now in positions(2, 3):
        seen = view(now, now.turn)
        if not isinstance(move := choose(bot, seen), Skip):
            taps, draft = taps_for(move, seen)
            assert Counter(draft.spent) == Counter(after_tap(Draft(), seen, offer(move)).spent)
            assert len(taps) < 12


def test_a_move_is_followed_by_its_moments():
    now = replace(holding("snowman " * 6, "snowman " * 3, ""), target=3)
    after = apply(now, Score(0, (Set("snowman", 6),)))

    def shown_to(seat):
        moments = moments_since(view(after, seat), 0, NAMES)
        return [(each.name, each.banner and each.banner.text, each.seats) for each in moments]

    last_round = ("last-round", "Last round", ())
    assert shown_to(0) == [("scored", "You scored 3 VP.", (0,)), ("lost", None, (1,)), last_round]
    assert shown_to(1)[1] == ("lost", "You lost 1 snowman.", (1,))
    assert shown_to(None)[0] == ("scored", "Wendy scored 3 VP.", (0,))
    assert moments_since(view(after, 0), 1, NAMES) == []
    over = apply(apply(after, Take(1, 1)), Take(2, 1))
    assert [each.name for each in moments_since(view(over, 0), 2, NAMES)] == ["took", "won"]


def test_the_published_example_in_words():
    now = holding("snowman " * 3 + "tree " * 5, "snowman " * 3, "tree " * 4)
    event = apply(now, Score(0, (Set("snowman", 3), Set("tree", 5)))).log[0]
    assert log_entries.describe(event, NAMES, viewer=2).text == (
        "Wendy scored 3 VP with 3 snowmen, 5 trees. You lost 2 trees. Bob lost 1 snowman. "
        "Wendy drew 3 cards."
    )


def test_a_take_in_words():
    now = replace(holding("bell gift", "", ""), rows=(("tree",), ("candy", "candy"), (), (), ()))
    event = apply(now, Take(0, 2, ("gift",))).log[0]
    assert log_entries.describe(event, NAMES, stand_in=True).text == (
        "A stand-in played for Wendy. Wendy took row 2: 2 candy canes. Paid: 1 gift."
    )


def test_the_tracker_is_never_wrong_is_public_and_gains_by_counting():
    gained = 0
    for seed in range(8):
        for now in positions(seed, 2 + seed % 4):
            known = known_cards(view(now, None))
            assert known == known_cards(view(now, 0))
            for cards, hand in zip(known, now.hands, strict=True):
                assert Counter(cards) <= Counter(hand)
            gained += known != proven(view(now, None))
    assert gained


@pytest.mark.parametrize(
    ("last_row", "prompt"),
    [((), "No row to take."), (("gift",), "No row to take."), (None, "Or tap a row.")],
)
def test_the_board_offers_a_row_only_if_one_can_be_paid_for(last_row, prompt):
    now = holding("bell bell bell", "", "")
    if last_row is not None:
        now = replace(now, rows=((), (), (), (), last_row))
    seen = view(now, 0)
    context = {"view": seen, "draft": Draft(), "choosing": Choosing(seen, Draft(), None)}
    assert f'<p id="prompt">{prompt}</p>' in render_to_string("tree/_turn.html", context)
