"""Seeded random play, with what must hold after every move."""

from collections import Counter
from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from games.rules import rush, tree
from games.rules.tree.cards import in_order, rows_in_reach
from games.rules.tree.tracker import proven

SEEDS = range(40)


def random_tree_move(position, rng):
    if rng.random() < 0.005:
        return tree.Resign(rng.choice(position.playing))
    seat = position.turn
    hand = position.hands[seat]
    santas = hand.count("santa")
    sets = [
        tree.Set(item, hand.count(item), santas)
        for item in tree.ITEMS
        if hand.count(item) + santas >= 3
    ]
    moves = [
        tree.Take(seat, row, tuple(rng.sample(hand, row - 1)))
        for row in rows_in_reach(hand, position.rows)
    ]
    if sets:
        moves.append(tree.Score(seat, (rng.choice(sets),)))
    return rng.choice(moves or [tree.Skip(seat)])


def random_rush_move(position, rng):
    able = [seat for seat in position.playing if seat not in position.tokens]
    if rng.random() < 0.003:
        return rng.choice([rush.Redeal(), rush.Out(rng.choice(able), "left")])
    if position.rushing:
        return rng.choice([rush.Grab] * 9 + [rush.Timeout])(rng.choice(able))
    seat = rng.choice([seat for seat in able if len(position.hands[seat]) == 4])
    hand = position.hands[seat]
    if rush.is_four(hand):
        return rush.Grab(seat)
    card = min(hand, key=lambda card: hand.count(card) + rng.random() * 1.2)
    return rush.Pass(seat, card, rush.WORDS.get(card, "Jingle Bells"))


def random_game(rules, choose, seed, limit):
    rng = Random(seed)
    seats = rules.seats[seed % len(rules.seats)]
    position = rules.start(str(seed), seats, rng.choice(rules.option_range))
    for _ in range(limit):
        yield position
        if position.over:
            return
        position = rules.apply(position, choose(position, rng))


def dealt_again(piles, is_hidden, rng):
    """The same piles, with the hidden cards shuffled among their places."""
    hidden = [card for pile in piles for card in pile if is_hidden(card)]
    rng.shuffle(hidden)
    return [tuple(hidden.pop() if is_hidden(card) else card for card in pile) for pile in piles]


@pytest.mark.parametrize("seed", SEEDS)
def test_tree_keeps_its_cards_and_always_ends(seed):
    for position in random_game(tree.RULES, random_tree_move, seed, 3000):
        piles = (*position.hands, *position.rows, *position.kept, position.draw, position.discard)
        assert Counter(chain(*piles)) == Counter(tree.DECK)
    assert sorted(position.places) == list(range(1, len(position.hands) + 1))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_tracker_names_only_cards_that_are_held(seed):
    for position in random_game(tree.RULES, random_tree_move, seed, 80):
        for known, hand in zip(proven(tree.view(position, None)), position.hands, strict=True):
            assert Counter(known) <= Counter(hand)


@pytest.mark.parametrize("seed", SEEDS)
def test_hidden_tree_cards_change_no_view(seed):
    rng = Random(seed)
    for position in random_game(tree.RULES, random_tree_move, seed, 60):
        viewer = rng.choice([None, *range(len(position.hands))])
        others = [() if seat == viewer else hand for seat, hand in enumerate(position.hands)]
        *hands, draw = dealt_again([*others, position.draw], lambda _: True, rng)
        if viewer is not None:
            hands[viewer] = position.hands[viewer]
        rewards = tuple(
            reward if event.move.seat == viewer else tuple(rng.choices(tree.CARDS, k=len(reward)))
            for event, reward in zip(position.log, position.rewards, strict=True)
        )
        hands = tuple(map(in_order, hands))
        twin = replace(position, seed="other", hands=hands, draw=draw, rewards=rewards)
        assert tree.view(twin, viewer) == tree.view(position, viewer)


@pytest.mark.parametrize("seed", SEEDS)
def test_rush_keeps_its_cards_and_hands_hold_three_or_four(seed):
    for position in random_game(rush.VERSIONS[seed % 2], random_rush_move, seed, 800):
        piles = (*position.hands, *position.piles, position.draw, position.discard)
        assert Counter(chain(*piles)) == Counter(rush.DECK)
        for seat in position.playing:
            waiting = position.piles[seat]
            if seat == position.dealer:
                waiting = position.draw + position.discard
            assert position.over or len(position.hands[seat]) in ((4,) if waiting else (3, 4))


@pytest.mark.parametrize("seed", SEEDS)
def test_hidden_rush_cards_change_no_view(seed):
    rng = Random(seed)
    for position in random_game(rush.VERSIONS[seed % 2], random_rush_move, seed, 200):
        seats = len(position.hands)
        viewer = rng.choice([None, *range(seats)])
        others = [() if seat == viewer else hand for seat, hand in enumerate(position.hands)]
        *held, draw, discard = dealt_again(
            [*others, *position.piles, position.draw, position.discard], str.isdigit, rng
        )
        if viewer is not None:
            held[viewer] = position.hands[viewer]
        hands, piles = tuple(held[:seats]), tuple(held[seats:])
        draw = tuple(rng.sample(draw, len(draw)))
        twin = replace(position, seed="other", hands=hands, piles=piles, draw=draw, discard=discard)
        assert rush.view(twin, viewer) == rush.view(position, viewer)


@pytest.mark.parametrize("seed", range(200))
def test_points_and_places_follow_from_the_tokens_of_finished_hands(seed):
    rng = Random(seed)
    seats, hands = rng.randint(2, 12), rng.randint(1, 20)
    position = rush.FOR_POINTS.start(str(seed), seats, hands)
    finished, gone, tokens = [], [], []
    while len(finished) < hands and len(gone) < seats - 1:
        assert not position.over
        playing = [seat for seat in range(seats) if seat not in gone]
        seat = rng.choice([seat for seat in playing if seat not in tokens])
        moves = [rush.Grab(seat), rush.Out(rng.choice(playing), "cheat"), rush.Redeal()]
        move = rng.choices([*moves, rush.Timeout(seat)], [30, 1, 1, 4 * bool(tokens)])[0]
        position = rush.apply(replace(position, hands=(("7",) * 4,) * seats), move)
        if isinstance(move, rush.Grab):
            tokens.append(seat)
            if len(tokens) < len(playing) - 1:
                continue
        if isinstance(move, rush.Out):
            gone.append(move.seat)
        elif not isinstance(move, rush.Redeal):
            finished.append(tokens)
        tokens = []

    worth = [3, 2, *[1] * 9]
    points = [sum(worth[t.index(s)] for t in finished if s in t) for s in range(seats)]
    last = finished[-1] if finished else []

    def rank(seat):
        if seat in gone:
            return 1, -gone.index(seat)
        firsts = sum(each[0] == seat for each in finished)
        return 0, -points[seat], -firsts, last.index(seat) if seat in last else 99, seat

    ranked = sorted(range(seats), key=rank)
    assert rush.FOR_POINTS.summary(position) == {
        "over": True,
        "places": [ranked.index(seat) + 1 for seat in range(seats)],
        "lives": [int(seat not in gone) for seat in range(seats)],
        "points": points,
        "finished": len(finished),
    }
