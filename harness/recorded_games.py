"""Stored games of both kinds, made without a live table."""

import json
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from games.rules import rush
from games.standings.results import finish_game
from games.tables import store
from harness.factories import make_game
from harness.tree_games import new_game, play_until

CASES = Path(__file__).parents[1] / "tests" / "rules" / "cases"


def finished_tree(players=("Wendy", "Bob"), **fields):
    return play_until(new_game(players, **{"option": 6, **fields}), lambda now: now.over)


def rush_hand(position, gap_ms=150):
    """One whole hand, with the times that a live table stores. Returns it and what follows."""
    moves, playing = [], position.playing

    def play(move, **extra):
        nonlocal position
        position = rush.apply(position, move)
        moves.append({**move.as_record(), "t": gap_ms * (len(moves) + 1), **extra})

    while not (fours := [seat for seat in playing if rush.is_four(position.hands[seat])]):
        ready = [seat for seat in playing if len(position.hands[seat]) == 4]
        seat = ready[len(moves) * 7 // 3 % len(ready)]
        held = Counter(position.hands[seat])
        card = min(held, key=lambda card: (card in rush.NUMBERS, held[card]))
        if len(moves) % 41 == 40:  # two players who wait for the same cards must not wait for ever
            card = max(held, key=lambda card: held[card] % 3)
        play(rush.Pass(seat, card, "Jingle Bells" if card == rush.SING else rush.WORDS.get(card)))
    racers = [seat for seat in playing if seat != fours[0]]
    race = [{"seat": seat, "ms": 312 + 45 * place} for place, seat in enumerate(racers)]
    play(rush.Grab(fours[0]))
    for each in race[:-1]:
        play(rush.Grab(each["seat"]), ms=each["ms"])
    moves[-1]["race"] = race
    return moves, position


def rush_game(players=("Wendy", "Bob", "Nan"), hands=99, seed="mistletoe", gap_ms=150, **fields):
    with patch("secrets.SystemRandom.shuffle"):
        game = make_game("rush", players, seed=seed, **fields)
    position = store.position_of(game)
    with transaction.atomic():
        for _ in range(hands):
            moves, position = rush_hand(position, gap_ms)
            store.store_moves(game, game.move_count, moves)
            if position.places:
                finish_game(game, position.places)
                break
    game.refresh_from_db()
    return game


def case(name):
    return json.loads((CASES / f"{name}.json").read_text("utf-8"))


def upload(record, client=None):
    content = record if isinstance(record, bytes) else json.dumps(record).encode()
    return (client or Client()).post("/records/", {"record": SimpleUploadedFile("a.json", content)})


def frames(client, url, **query):
    """The frames of one batch, each with its time and its pieces by name."""
    batch = client.get(url, {**query, "reel": ""}).json()
    return [
        {
            "ms": ms,
            **{name: batch["pieces"][n] for name, n in zip(batch["names"], shown, strict=True)},
        }
        for ms, *shown in batch["frames"]
    ]
