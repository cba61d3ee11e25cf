"""The guided game by the rules alone, along every path that a learner might take."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from games.bots import coach
from games.bots.tree import choose
from games.bots.tree.packed import pack
from games.bots.tree.reindeer import worth
from games.rules.tree import CARDS, SANTA, Score, Take, apply, start, view
from games.rules.tree.cards import can_score, rows_in_reach
from games.tree.drafts import STEPPERS, Draft, after_tap, proposed_payment
from games.tree.learning import guide_words
from games.tree.learning.guided import EARLIER_SEEDS, SEED, TARGET
from games.tree.learning.lessons import is_same, lesson_for, step_for, topics_left
from games.tree.previews import best_vp
from harness.guided import advised_move, followed, stray_paths

TAPS = ["best", "clear", *(f"{what}-{n}" for what in ("row", "slot") for n in range(1, 6))]
TAPS += [f"{what}-{card}" for what in ("card", *STEPPERS) for card in CARDS]
LESSONS = ("take a whole row", "pay one card", "is a set", "Santa", "discard half", "last turn")


def needs(now):
    return now.target - now.vp[0]


def no_row_helps(now):
    hand, seen = pack(now.hands[0]), view(now, 0)
    return all(
        worth(hand - pack(proposed_payment(seen, row)) + pack(now.rows[row - 1])) <= worth(hand)
        for row in rows_in_reach(now.hands[0], now.rows)
    )


def is_open(now, move):
    return now.owed is None


# Each thing that the guide can say, and what must then be true of the position, of the advised
# move (or the one just played), and of the numbers in the sentence.
CLAIMS = {
    "Collect matching cards .* The top one is free!": lambda now, move: move == Take(0, 1),
    "To take a lower row, pay": lambda now, move: bool(move.pay),
    "Three of a kind is a set": is_open,
    "Santa can be any card": is_open,
    "When you score a set, the others discard": is_open,
    r"When someone has (\d+) stars": lambda now, move, n: n == now.target > max(now.vp),
    "Holly has reached .* score all you can": lambda now, move: (
        now.vp[1] >= now.target and move.vp == best_vp(now.hands[0]) > 0
    ),
    "Holly has reached .* you have no set": lambda now, move: (
        now.vp[1] >= now.target and not can_score(now.hands[0])
    ),
    r"You need (\d+) more stars?, and your hand is not worth that": lambda now, move, n: (
        n == needs(now) > best_vp(now.hands[0]) and isinstance(move, Take)
    ),
    "The rows have little to offer": lambda now, move: no_row_helps(now) and move.vp < needs(now),
    "You can score several sets": lambda now, move: len(move.sets) > 1 and move.vp >= needs(now),
    "Your set is enough": lambda now, move: len(move.sets) == 1 and move.vp >= needs(now),
    "You started the last round": lambda now, move: now.log[-1].began_last_round,
    "Those cards are in your hand": lambda now, move: bool(now.log[-1].taken),
    r"Holly had to discard (\d+) cards?, so you drew": lambda now, move, n: (
        n == sum(loss.count for loss in now.log[-1].losses) == len(now.rewards[-1])
    ),
    r"You scored (\d+) stars?\.": lambda now, move, n: n == move.vp,
}


def said_over(now):
    """What the guide says over this position, having checked that it is true."""
    seen = view(now, 0)
    if now.turn == 0:
        lesson = lesson_for(seen)
        move, text = lesson.move, guide_words.before_move(lesson, seen, "Holly").text
    else:
        move, text = now.log[-1].move, guide_words.after_move(seen, "Holly").text
    (found,) = [match for claim in CLAIMS if (match := re.match(claim, text))]
    assert CLAIMS[found.re.pattern](now, move, *map(int, found.groups())), (text, now.log)
    return text


def untaught(sentences):
    return [lesson for lesson in LESSONS if not any(lesson in each for each in sentences)]


def test_the_planned_game_shows_an_example_of_each_lesson_and_is_won_in_seven_turns():
    path = followed()
    assert not untaught([said_over(now) for now in path[:-1]])
    _, pay, _, _, raid, _, last = path[-1].log[::2]
    assert len(pay.move.pay) == 1
    assert best_vp(tuple(card for card in path[5].hands[0] if card != SANTA))
    assert SANTA in path[6].hands[0]
    assert raid.losses
    assert any(each.santas for each in last.move.sets)
    assert path[-1].places == (1, 2)


@pytest.mark.slow
def test_the_coach_finds_no_mistake_in_the_planned_game():
    for now in followed()[:-1:2]:
        assert coach.judge(view(now, 0), advised_move(now))["mistake"] is None


@pytest.mark.slow
def test_after_any_one_stray_move_the_learner_is_taught_everything_truly_and_wins():
    opening, strays = followed(), 0
    known = {id(now): said_over(now) for now in opening[:-1]}
    for path in stray_paths(opening):
        strays += 1
        sentences = [known.get(id(now)) or said_over(now) for now in path[:-1]]
        assert not untaught(sentences[::2]), path[-1].log  # only the learner's own turns count
        assert path[-1].vp[0] >= TARGET > path[-1].vp[1], path[-1].log
    assert strays > 1000


def test_any_two_choosing_taps_are_led_back_to_the_advised_move():
    for now in followed()[:-1:2]:
        seen, advised = view(now, 0), advised_move(now)
        drafts = {after_tap(Draft(), seen, tap) for tap in TAPS}
        for draft in drafts | {after_tap(each, seen, tap) for each, tap in product(drafts, TAPS)}:
            for _ in ("Cancel", "the advised tap"):
                if (step := step_for(advised, draft, seen)).do != "confirm":
                    draft = after_tap(draft, seen, step.target)
            assert step_for(advised, draft, seen).do == "confirm"
            assert is_same(draft.move(0), advised)


def test_a_learner_who_taps_at_random_is_taught_everything_and_told_nothing_false():
    """This also covers the released guided game, which is against Reindeer."""
    heard = set()
    for whim in range(120):
        random, released = Random(whim), whim % 2

        def tapped(now, random=random, released=released):
            seen, draft = view(now, now.turn), Draft()
            if now.turn:
                return choose("reindeer", seen) if released else advised_move(now)
            for tap in random.choices(TAPS[:7], k=random.randrange(3)):
                draft = after_tap(draft, seen, tap)
            return draft.move(0) if draft and draft.is_ready(seen) else advised_move(now)

        path = followed(start(EARLIER_SEEDS[0] if released else SEED, 2, TARGET), tapped)
        sentences = [said_over(now) for now in path[:-1]]
        at_end = [guide_words.rule(each, TARGET).text for each in topics_left(view(path[-1], 0))]
        assert not untaught([*sentences[::2], *at_end])
        heard |= {claim for claim, each in product(CLAIMS, sentences) if re.match(claim, each)}
    assert set(CLAIMS) - heard == {"The rows have little to offer"}


def test_when_the_cards_have_run_out_the_guide_scores_what_there_is():
    bare = replace(followed()[12], hands=(("bell",) * 3, ()), rows=((),) * 5, draw=(), discard=())
    assert said_over(bare).startswith("The rows have little to offer")


def test_the_teacher_never_overtakes_even_a_learner_who_only_ever_takes_the_top_row():
    now = start(SEED, 2, TARGET)
    while now.draw:
        now = apply(now, advised_move(now) if now.turn else Take(0, 1))
    assert not any(isinstance(event.move, Score) for event in now.log)
    assert followed(now)[-1].places == (1, 2)
