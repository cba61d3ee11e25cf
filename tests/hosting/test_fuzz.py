"""Nonsense gets a refusal: never a 500, a traceback or a game that no longer replays."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from websockets.exceptions import ConnectionClosed

from games.rules import records, rush
from games.rules.errors import RulesError
from games.rush.live.taps import ACTIONS
from games.standings.verify import faults_of
from games.tables.models import Game
from games.tree import actions
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.fuzz import SEEDS, TEXTS, VALUES, garbled, mutated
from harness.remote import TreeTable, new_tables
from harness.rush_table import Party
from harness.server import ROOT
from harness.tree_games import HTMX, new_game
from harness.web import get, open_socket

CASES = [path.read_bytes() for path in sorted(ROOT.glob("tests/rules/cases/*.json"))]
FIELDS = [
    *("seat", "seen", "row", "pay", "set", "tap", "note", "stamp", "next", "name", "text", "level"),
    *("option", "pace", "finish_by", "player", "ms", "mark", "move", "at", "code"),
]


@pytest.fixture(params=SEEDS)
def dice(request):
    return Random(request.param)


def broken_record(dice):
    case = dice.choice(CASES)
    if dice.random() < 0.3:
        return garbled(case, dice)
    record = json.loads(case)
    if record["moves"] and dice.random() < 0.5:
        return json.dumps({**record, "moves": mutated(record["moves"], dice)}).encode()
    return json.dumps(mutated(record, dice)).encode()


def test_the_record_reader(dice):
    outcomes = Counter()
    for _ in range(1500):
        try:
            records.read(broken_record(dice)).summary()
            outcomes["read"] += 1
        except RulesError as refusal:
            outcomes[type(refusal).__name__] += 1
            str(refusal).encode()
    assert {"read", "BadRecordError", "IllegalMoveError"} <= set(outcomes)


@pytest.mark.django_db
def test_uploaded_records(dice, client):
    for number in range(60):
        file = SimpleUploadedFile("game.json", broken_record(dice))
        address = {"REMOTE_ADDR": f"192.0.2.{number}"}
        page = client.post(reverse("replays:upload"), {"record": file}, follow=True, **address)
        assert page.status_code in (200, 400)


def nonsense(dice):
    names = dice.sample(FIELDS, dice.randrange(1, 12))
    return {name: dice.choices(TEXTS, k=dice.choice((1, 1, 3))) for name in names}


@pytest.mark.django_db
def test_the_move_form(dice):
    game = new_game()
    table = TreeTable(game.slug, game.seed, game.option, [None] * 2)
    clients = [client_for(seat.player) for seat in game.seats.all()]
    for seen in table.turns[:12]:
        good = table.form(seen)
        client = clients[good["seat"]]
        for _ in range(6):
            form = {**good, **dict(dice.sample(sorted(nonsense(dice).items()), 1))}
            tapped = {**form, "tap": dice.choice(TEXTS)}
            assert client.get(f"{table.path}tree/", tapped, headers=HTMX).status_code < 400
            form[dice.choice(list(good))] = dice.choice(TEXTS)
            headers = dice.choice((HTMX, {}))
            assert client.post(f"{table.path}tree/move/", form, headers=headers).status_code < 400
        client.post(f"{table.path}tree/move/", good, headers=HTMX)
    game.refresh_from_db()
    assert game.move_count > 0
    assert not list(faults_of(game))


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


@pytest.mark.django_db
def test_every_address_of_a_table(dice):
    addresses = [route for route in routes(get_resolver().url_patterns) if route.startswith("g/<")]
    assert len(addresses) > 20
    host = make_player()
    for make in (make_lobby, make_game):
        for kind in ("tree", "rush"):
            game = make(kind, (host, "Bob", "Poki"))
            for route in dice.sample(addresses, len(addresses)):
                client = dice.choice([client_for(host)] * 3 + [Client()])
                others = [*actions.ACTIONS, "0", "1", "9" * 30]
                parts = [dice.choice(others) if "<" in p else p for p in route.split("/")[2:]]
                path = game.get_absolute_url() + "/".join(parts)
                for send in (client.get, client.post):
                    headers = dice.choice((HTMX, {}))
                    assert send(path, nonsense(dice), headers=headers).status_code < 500
    for game in Game.objects.exclude(started_at=None):
        assert not list(faults_of(game))


@pytest.mark.django_db
def test_no_page_asks_the_database_about_a_null_character():
    """PostgreSQL refuses it with an error."""
    player = make_player()
    pages = [route for route in routes(get_resolver().url_patterns) if not {*"<^"} & {*route}]
    assert len(pages) > 30
    names = ("circle", "game", "opponent", "page", "path", "rating", "ticket", "code", "next")
    for page in pages:
        answer = client_for(player).get(f"/{page}", dict.fromkeys(names, "a\0"))
        assert answer.status_code < 500, page


def odd_tap(dice, number, good):
    tap = {"n": number, "do": dice.choice(sorted(set(ACTIONS) - {"leave"})), **good}
    for name in dice.sample(("deal", "turn", "slot", "seat", "ms", "say"), dice.randrange(3)):
        fitting = [v for v in VALUES if type(v) is (str if name == "say" else int)]
        tap[name] = dice.choice(fitting)
    return json.dumps(tap if dice.random() < 0.95 else mutated(tap, dice))


def test_a_live_table_in_every_phase(dice):
    phases, moves = set(), 0
    for number in range(8):
        party = Party(seats=dice.choice((2, 3, 5)), lives=2, seed=str(number))
        devices = party.start()
        for _ in range(500):
            seat = dice.randrange(len(devices))
            if devices[seat].closed:
                devices[seat] = party.join(seat)
            device = devices[seat]
            if dice.random() < 0.15:
                good = {"deal": device.deal, "turn": device.turn, "slot": dice.randrange(4)}
                device.line.receive(odd_tap(dice, next(device.numbers), good))
            elif device.has_four or device.phase == "race":
                device.grab(ms=dice.choice((0, 300, 2**63, 10**300)))
            elif device.phase == "paused":
                device.tap("resume")
            elif device.can_pass and rush.SING in device.slots:
                device.pass_card(device.slots.index(rush.SING), say=dice.choice(["\ud800", *TEXTS]))
            elif device.can_pass:
                device.pass_card()
            party.wait(0.2)
            phases.add(device.phase)
        stored = json.loads(json.dumps(party.moves, ensure_ascii=False).encode())
        position = party.first
        for move in stored:
            position = rush.apply(position, rush.RULES.parse_move(move))
        moves += len(stored)
        "".join(frame for device in devices for frame in device.frames).encode()
    assert moves > 100
    assert {"passing", "race", "result", "paused"} <= phases


def test_real_sockets(dice, site):
    (table,) = new_tables(site, "rush")
    for _ in range(40):
        path = f"/ws/{dice.choice(('rush', 'rush', 'table'))}/{table['slug']}/"
        query = dice.choice(("", "?screen", "?language=%00", "?%ff=%ff&language=de"))
        token = dice.choice([*table["tokens"], None, '"'])
        with open_socket(site.url + path + query, token) as phone, suppress(ConnectionClosed):
            assert phone.recv(30)
            for number in range(5):
                message = odd_tap(dice, number, {}).encode()
                phone.send(
                    garbled(message, dice) if dice.random() < 0.4 else message,
                    text=dice.random() < 0.9,
                )
    assert get(f"{site.url}/g/{table['slug']}/").ok
    assert "Traceback" not in site.log, site.log
