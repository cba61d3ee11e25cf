"""Parties for tests and the gallery. Their hands are stored as a live table stores them."""

from random import Random

from django.db import transaction

from games.bots.rush import spare_card, words_for
from games.parties import controls, door, rounds, store
from games.parties.models import Party
from games.rules.rush import Grab, Pass, is_four
from games.rush.hosting import storage
from games.rush.live.interface import FinishedHand
from harness.factories import make_player


def make_party(guests=8, teams=(), **fields):
    """`guests` is a number, or a list of names or players. The host has a screen and no seat."""
    guests = [f"Guest {n}" for n in range(guests)] if isinstance(guests, int) else guests
    fields = {"minutes": 20, "practice": False, **fields}
    party = door.open_party(make_player("Host"), playing=False, teams=teams, **fields)
    sides = list(party.teams.all()) or [None]
    for number, each in enumerate(guests):
        player = make_player(each) if isinstance(each, str) else each
        door.join(party, player, sides[number % len(sides)])
    return Party.objects.get(pk=party.pk)


def change(party, action, *args):
    """Apply one of the host's controls, or a function of `rounds`."""
    with transaction.atomic():
        locked = store.lock(party.pk)
        action(locked, *args)
        store.save(locked)
    party.refresh_from_db()


def play_hand(game, asleep=()):
    """Play and store one hand. The elf passes for the seats in `asleep`, who grab last."""
    opened = storage.open_table(game.pk, "harness", alone=True)
    position, moves, random = opened.setup.position, [], Random(f"{game.seed}{opened.move_count}")

    def play(move, **extra):
        nonlocal position
        position = game.rules.apply(position, move)
        moves.append({**move.as_record(), "t": 100 * len(moves), **extra})

    def awake_with_four():
        return [s for s in position.playing if s not in asleep and is_four(position.hands[s])]

    while not (awake_with_four() and {move["seat"] for move in moves} >= set(asleep)):
        able = [seat for seat in position.playing if len(position.hands[seat]) == 4]
        seat = random.choice(able)
        cards = tuple(random.sample(position.hands[seat], 4))
        card = cards[0] if random.random() < 0.05 else spare_card(cards)
        play(Pass(seat, card, words_for(card, 0)), **({"stand_in": True} if seat in asleep else {}))
    first = awake_with_four()[0]
    others = [seat for seat in position.playing if seat != first]
    others = sorted(random.sample(others, len(others)), key=lambda seat: seat in asleep)
    times = dict(zip(others, sorted(random.sample(range(250, 900), len(others))), strict=True))
    for seat in (first, *others[:-1]):
        play(Grab(seat))
    moves[-1]["race"] = [{"seat": seat, "ms": ms} for seat, ms in times.items()]
    reactions = {seat: ms for seat, ms in times.items() if seat not in asleep}
    storage.store_hand(opened.claim, opened.move_count, FinishedHand(moves, position, reactions))
    game.refresh_from_db()


def play_table(game, asleep=()):
    while not game.has_ended:
        play_hand(game, asleep)


def play_round(party):
    change(party, controls.start)
    for table in party.latest_tables:
        play_table(table.game)
    change(party, rounds.end_round)


def play_party(party):
    while not party.ended_at:
        play_round(party)
    return party
