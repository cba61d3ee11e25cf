"""Everything that the coach can say, checked against the real positions of seeded games.

Any two plays may be the one played and the better one, so no search is needed to choose them.
"""

import re
from collections import Counter
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

import pytest

from games.bots import coach
from games.bots.coach.reasons import reason
from games.bots.tree import choose
from games.bots.tree.candidates import every_score, every_take, likely
from games.bots.tree.packed import as_move, as_play, pack
from games.bots.tree.sampler import worlds
from games.bots.tree.sets import best_sets
from games.rules.tree import SANTA, Position, Score, Skip, Take, apply, start, view
from games.rules.tree.cards import rows_in_reach
from games.tree.learning.hint_reasons import hint_reason
from games.tree.learning.words import advice, why
from games.tree.previews import best_vp
from games.tree.wording import cards_in_words, counted
from tests.bots.tree.playing import own_view

GAMES, WORLDS = 300, 3
NAMES = ("Ann", "Bob", "Cy", "Di")


class Case(NamedTuple):
    positions: list[Position]  # from the one before the move, to the end
    played: Take | Score
    better: Take | Score
    reason: dict

    @property
    def seat(self):
        return self.played.seat

    @property
    def held(self):
        return self.positions[0].hands[self.seat]


def any_move(position, random):
    hand, rows = pack(position.hands[position.turn]), [pack(row) for row in position.rows]
    scores = every_score(hand)
    plays = scores if scores and random.random() < 0.4 else every_take(hand, rows[:3])
    return as_move(position.turn, random.choice(plays)) if plays else None


def sloppy_game(seed):
    random, positions = Random(seed), [start(str(seed), 2 + seed % 3, 5 + seed % 4)]
    while not (now := positions[-1]).over:
        move = any_move(now, random) if random.random() < 0.3 else None
        positions.append(apply(now, move or choose("reindeer", own_view(now))))
    return positions


@pytest.fixture(scope="module")
def cases():
    found = []
    for seed in range(GAMES):
        positions, random = sloppy_game(seed), Random(seed)
        log = positions[-1].log
        for at in {*random.sample(range(len(log)), 2), len(log) - 1 - seed % 5}:
            tables = list(islice(worlds(own_view(positions[at]), random), WORLDS))
            played, now = log[at].move, positions[at]
            for better in (
                as_move(now.turn, random.choice(likely(tables[0]))),
                any_move(now, random),
            ):
                if Skip not in (type(played), type(better)) and as_play(played) != as_play(better):
                    given = reason(tables, as_play(played), as_play(better))
                    found.append(Case(positions[at:], played, better, given))
    return found


def hand_after(position, move):
    """By the real rules, less the cards drawn for scoring, which the player could not foresee."""
    after = apply(position, move)
    return tuple((Counter(after.hands[move.seat]) - Counter(after.rewards[-1])).elements())


def facts_hold(case):
    now, seat, played, better = case.positions[0], case.seat, case.played, case.better
    bad, good, said = hand_after(now, played), hand_after(now, better), case.reason
    item, count, row = said.get("item"), said.get("count"), said.get("row")
    vp, played_vp = (apply(now, move).vp[seat] - now.vp[seat] for move in (better, played))
    row_taken, better_row = (getattr(move, "row", None) for move in (played, better))
    pay = getattr(played, "pay", ())
    checks = {
        "finish_now": lambda: (
            said["total"] == now.vp[seat] + vp >= now.target > now.vp[seat] + played_vp
        ),
        "last_turn": lambda: now.owed and said["vp"] == vp > played_vp,
        "ended_too_soon": lambda: case.positions[1].log[-1].began_last_round,
        "rival_could_end": lambda: case.positions[1].owed is None,
        "exposed": lambda: bad.count(item) == count >= 2 and not case.positions[1].over,
        "missed_raid": lambda: (
            item in [each.item for each in better.sets] and len(now.hands[said["rival"]]) >= 2
        ),
        "scored_too_soon": lambda: said["vp"] == played_vp > 0 and better_row == row,
        "score_more": lambda: said["vp"] == vp > played_vp == said["played_vp"],
        "keep_growing": lambda: bad.count(item) < good.count(item) == count < 6,
        "spent_santa": lambda: 0 < count == spent_santas(played) - spent_santas(better),
        "broke_group": lambda: (
            item in pay and case.held.count(item) == count and good.count(item) > bad.count(item)
        ),
        "fed_rival": lambda: pay[row - 1] == item,
        "left_row": lambda: row_taken != row == better_row,
        "more_vp": lambda: (
            row == better_row and said["vp"] == best_vp(good) > best_vp(bad) == said["played_vp"]
        ),
        "more_cards": lambda: row == better_row and said["cards"] == len(good) - len(bad) > 0,
        "bigger_group": lambda: row == better_row and count == good.count(item) > bad.count(item),
        "long_run": lambda: played != better,
    }
    return said.get("rival") != seat and checks[said["code"]]()


def spent_santas(move):
    return move.pay.count(SANTA) if isinstance(move, Take) else sum(s.santas for s in move.sets)


@pytest.mark.parametrize("code", coach.REASONS)
def test_the_facts_of_a_reason_are_those_of_the_real_position(cases, code):
    given = [case for case in cases if case.reason["code"] == code]
    assert given
    assert [case[1:] for case in given if not facts_hold(case)] == []


def test_whatever_is_said_of_a_rival_is_worded_as_a_risk(cases):
    for case in cases:
        text = why(case.reason, case.better, NAMES).text
        names_a_rival = any(name in text for name in NAMES)
        assert names_a_rival == (case.reason["code"] in coach.RISKS)
        assert names_a_rival == bool(re.search(r"risk that \w+ would|might have made", text))


def really_happened(case):
    """Read from the hands, rows and VP of the real game, where the coach reads its log."""
    said, seat, end = case.reason, case.seat, case.positions[-1]
    steps = zip(case.positions[1:], case.positions[2:], strict=False)
    replies = list(takewhile(lambda step: step[0].turn != seat, steps))
    theirs = [(before, after) for before, after in replies if before.turn == said["rival"]]
    won = end.places[said["rival"]] == 1
    if said["code"] == "ended_too_soon":
        return won
    if said["code"] == "rival_could_end":
        return won and any(b.owed is None and a.vp[b.turn] >= a.target for b, a in theirs)
    if said["code"] == "exposed":
        item = said["item"]
        return any(a.hands[seat].count(item) < b.hands[seat].count(item) for b, a in theirs)
    row = said["row"]
    takers = [b.turn for b, a in replies if getattr(a.log[-1].move, "row", None) == row]
    return takers[:1] == [said["rival"]]


@pytest.mark.parametrize("code", sorted(set(coach.RISKS) - {"missed_raid"}))
def test_a_risk_is_said_to_have_happened_only_if_it_did(cases, code):
    outcomes = set()
    for case in (case for case in cases if case.reason["code"] == code):
        end = view(case.positions[-1], case.seat)
        said = coach.came_true(case.reason, len(case.positions[0].log), end)
        assert said == really_happened(case)
        outcomes.add(said)
    assert outcomes == {True, False}


def true_of(now, move):
    """Each kind of sentence in a hint, with the forms of it that are true of this move."""
    seat, held, left = move.seat, now.hands[move.seat], hand_after(now, move)
    after, most, worth = apply(now, move), best_vp(held), best_vp(left)
    vp, is_open = after.vp[seat] - now.vp[seat], now.owed is None
    gains = [0, *(len(now.rows[row - 1]) - row + 1 for row in rows_in_reach(held, now.rows))]
    could_end = is_open and now.vp[seat] + most >= now.target and after.owed is None
    more, pay = len(left) - len(held), getattr(move, "pay", ())
    paid_from = [each for each in best_sets(held) if each.item in pay]
    return {
        "That raises your hand’s worth from": [f" {most} to {worth} VP"] * (worth > most),
        "No row that you can pay for gains you more cards": [""] * (0 < more == max(gains)),
        "You gain a Santa": [", who can join any set"] * (left.count(SANTA) > held.count(SANTA)),
        "You then hold": [f" {counted(c, left.count(c))}" for c in Counter(left) - Counter(held)],
        "You gain": [f" {more} card{'s' * (more > 1)}"] * (more > 0),
        "That scores only": [f" {vp} of the {most} VP on offer"] * (0 < vp < most),
        "The coach hopes to make the others discard more": [""] * (vp > 0 and not after.over),
        "You keep": [""] * (after.owed is None),  # its cards are checked one by one
        "You could reach the target now": [""] * could_end,
        "The coach waits": [", as the others would each get one more turn to pass you"] * could_end,
        "That pays from your set of": [f" {cards_in_words(s.played)}" for s in paid_from],
        "That pays away a Santa": [""] * (SANTA in pay),
        "This is your last turn": [": cards left in your hand score nothing"] * (not is_open),
        "That reaches the target": [""] * after.log[-1].began_last_round,
        "Scoring now keeps these VP safe from forced discards": [""] * (vp > 0 and is_open),
    }  # fmt: skip


def test_a_hint_says_only_what_is_so_and_never_passes_over_a_surprise(cases):
    kinds = Counter()
    for case in cases:
        now, move = case.positions[0], case.better
        found, true = hint_reason(move, own_view(now)), true_of(now, move)
        said = re.findall(r" ?(.+?)\.", found.text) if found else []
        for sentence in said:
            kind = next(kind for kind in true if sentence.startswith(kind))
            kinds[kind] += 1
            if kind == "You keep":
                left = hand_after(now, move)
                assert true[kind]
                for part in re.fullmatch("You keep (.+) for later", sentence)[1].split(", "):
                    assert part in [counted(c, n) for c in left for n in range(left.count(c) + 1)]
            else:
                assert sentence.removeprefix(kind) in true[kind]
        if isinstance(move, Score) and move.vp < best_vp(case.held):
            assert said[0].startswith("That scores only")
        loses_worth = best_vp(hand_after(now, move)) < best_vp(case.held)
        if isinstance(move, Take) and now.owed is None and loses_worth:
            assert said[0].startswith(("That pays", "You could reach"))
    assert set(kinds) == set(true)


def test_several_sets_are_shown_apart(cases):
    several = [case for case in cases if len(getattr(case.better, "sets", ())) > 1]
    assert several
    for case in several:
        _total, *lines = advice(case.better, own_view(case.positions[0]))
        assert [line.cards for line in lines] == [each.played for each in case.better.sets]
