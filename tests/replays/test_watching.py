import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from django.test import Client

from games.limits.rates import REPLAY_BATCHES, REPLAYS
from games.players.models import Device
from games.replays.frames import Source, batch, source_of
from games.rules import records, rush
from games.rush.recorded_hands import hands_of, timeline
from games.rush.replay import RushReplay
from games.tables import store
from games.tables.models import Game
from games.tree.replay import TreeReplay
from harness.factories import client_for, make_lobby
from harness.recorded_games import CASES, case, finished_tree, frames, rush_game, upload
from harness.tree_games import new_game, play, play_until, seat, words

pytestmark = pytest.mark.django_db


def url(game):
    return f"{game.get_absolute_url()}replay/"


def cards(html):
    return re.findall(r'data-card="(\w+)"', html)


def tree_hand(html):
    return {card: int(n) for card, n in re.findall(r'data-card="(\w+)".*?<b>(\d+)</b>', html)}


def rush_hand(html):
    return cards(re.search(r'<p class="held.*?</p>', html)[0])


def positions(game):
    record = store.record_of(game)
    return list(record.rules.positions(record.start(), record.moves))


def test_a_finished_game_of_tree_shows_every_hand_at_every_move(client):
    game = finished_tree()
    for frame, position in zip(frames(client, url(game)), positions(game), strict=True):
        assert [tree_hand(frame[f"seat{n}"]) for n in (0, 1)] == [*map(Counter, position.hands)]
    assert "wins!" in frame["caption"]


def test_stepping_needs_no_script_and_the_chart_has_the_scores(client):
    game = finished_tree()
    page = client.get(url(game), {"move": 3})
    assert 'id="previous" data-step="-1" href="?move=2"' in page.text
    assert 'id="next" data-step="1" href="?move=4"' in page.text
    assert page.context["chart"].rows[-1][1] == [str(each.vp) for each in game.seats.all()]


@pytest.mark.parametrize("rubbish", ["-1", "x", "", "²", "9" * 5000, "999999"])
def test_any_move_or_hand_in_a_link_gives_a_page(client, rubbish):
    for game in (finished_tree(), rush_game()):
        page = client.get(url(game), {"move": rubbish, "hand": rubbish})
        assert page.context["move"] == (page.context["last"] if rubbish == "999999" else 0)


@pytest.mark.parametrize("status", ["playing", "set_aside"])
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_running_game_of_tree_shows_only_the_viewers_cards(viewer, status):
    game = play_until(new_game(), lambda now: any(now.rewards))
    Game.objects.filter(pk=game.pk).update(status=status)
    client = Client() if viewer is None else client_for(seat(game, viewer).player)
    for frame, position in zip(frames(client, url(game)), positions(game), strict=True):
        for number, hand in enumerate(position.hands):
            assert tree_hand(frame[f"seat{number}"]) == (Counter(hand) if number == viewer else {})
    drew_in_secret = bool(re.search(r"drew \d+ card", frame["caption"]))
    assert drew_in_secret == (position.log[-1].move.seat != viewer)
    page = client.get(url(game))
    assert game.seed not in page.text
    assert game.commitment in page.text
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("viewer", [0, None])
def test_changing_the_hidden_cards_changes_nothing_in_a_running_replay(viewer):
    game = play_until(new_game(), lambda now: now.log and now.log[-1].move.seat and now.rewards[-1])

    def drawn(face_up, swap):
        replay = TreeReplay(replace(source_of(game, None), viewer=viewer, face_up=face_up))
        if swap:
            replay.positions = [
                replace(
                    at,
                    seed="other",
                    draw=at.draw[::-1],
                    hands=(at.hands[0], ("santa",) * len(at.hands[1])),
                    rewards=tuple(
                        ("santa",) * len(reward) if event.move.seat else reward
                        for event, reward in zip(at.log, at.rewards, strict=True)
                    ),
                )
                for at in replay.positions
            ]
        return batch(replay.frames(0, 999)), replay.context(0)

    assert drawn(False, swap=True) == drawn(False, swap=False)
    assert drawn(True, swap=True) != drawn(True, swap=False)


def test_a_shared_device_gets_the_public_replay_until_the_game_is_over():
    game = new_game()
    play(game, 2)
    client = client_for(seat(game, 0).player)
    Device.objects.update(shared=True)
    Device.objects.get().players.add(seat(game, 1).player)
    assert client.get(url(game), {"reel": ""}).text == Client().get(url(game), {"reel": ""}).text
    assert 'class="hand"' not in client.get(url(game)).text
    play_until(game, lambda now: now.over)
    assert 'class="hand"' in client.get(url(game)).text


def test_a_game_with_no_moves_has_nothing_to_show(client):
    lobby = make_lobby()
    assert client.get(url(lobby)).url == lobby.get_absolute_url()
    game = rush_game(hands=0)
    page = client_for(seat(game, 0).player).get(url(game))
    assert "Nothing to replay yet" in page.text
    assert not cards(page.text)


def test_a_hand_of_rush_comes_in_one_request_face_up_and_at_its_real_speed(client):
    game = rush_game()
    hand = hands_of(store.record_of(game))[0]
    shown = frames(client, url(game), hand=1)
    assert [frame["ms"] for frame in shown] == [0, *(move["t"] for move in hand.moves)]
    for frame, position in zip(shown[:-1], positions(game), strict=False):
        assert [tuple(rush_hand(frame[f"seat{n}"])) for n in range(3)] == list(position.hands)
        assert not frame["finish"]
    for expected in ("Photo finish", "0.312 s", "0.357 s", "The margin was 0.045 s", "?hand=2"):
        assert expected in shown[-1]["finish"]
    assert "wins!" in words(client.get(url(game), {"hand": 2, "move": 9999}))
    assert "Photo finish" not in frames(client, url(game), hand=2)[-1]["finish"], "two do not race"


def test_a_record_may_list_whoever_made_the_four_who_was_not_too_slow():
    replay = RushReplay(source_of(rush_game(), None), 1)
    first = next(move["seat"] for move in replay.hand.moves if move["do"] == "grab")
    plain = replay.frames(replay.last, 1)
    replay.hand.moves[-1]["race"].insert(0, {"seat": first, "ms": None})
    assert replay.frames(replay.last, 1) == plain


def test_a_later_batch_carries_on_where_the_last_one_stopped():
    replay = RushReplay(source_of(rush_game(), None), 1)
    whole = replay.frames(0, replay.last + 1)
    for length in (1, 7, replay.last):
        batches = [replay.frames(first, length) for first in range(0, replay.last + 1, length)]
        assert [frame for each in batches for frame in each] == whole


@pytest.mark.parametrize("viewer", [0, None])
def test_a_running_game_of_rush_hides_numbers_and_the_hand_in_play(viewer):
    game = rush_game(hands=1)
    client = Client() if viewer is None else client_for(seat(game, viewer).player)
    shown = frames(client, url(game), hand=2)
    assert len(shown) == game.move_count + 1  # still the first hand
    moves, at = store.record_of(game).moves, positions(game)
    for frame, position, move in zip(shown, [*at[:-1], at[-2]], [{}, *moves], strict=True):
        numbers = {
            name: [c for c in cards(str(html)) if c.isdigit()] for name, html in frame.items()
        }
        expected = {}
        if viewer is not None:
            expected["seat0"] = [card for card in position.hands[0] if card.isdigit()]
            if move.get("seat") == 0 and move.get("card", "").isdigit():
                expected["caption"] = [move["card"]]
        assert {k: v for k, v in numbers.items() if v} == {k: v for k, v in expected.items() if v}


@pytest.mark.parametrize("path", sorted(CASES.glob("rush-*.json")), ids=lambda path: path.stem)
def test_hands_are_cut_where_the_rules_deal(path):
    record = records.read(path.read_bytes())
    if "refused" in path.name:
        record = replace(record, moves=())
    hands = hands_of(record)
    assert tuple(move for hand in hands for move in hand.moves) == record.moves
    for hand, following in pairwise(hands):
        assert rush.RULES.play(hand.deal, hand.moves) == following.deal
    assert rush.RULES.play(hands[-1].deal, hands[-1].moves) == record.end()
    assert RushReplay(Source(record, ()), 99).number == len(hands)


def test_times_never_run_backwards_and_a_long_pause_is_cut_short():
    stamps = [100, 50, "soon", True, 60_000, -4, 1e99]
    assert timeline([{"t": t} for t in stamps]) == [0, 100, 100, 500, 900, 10_900, 11_300, 11_700]


@pytest.mark.parametrize(
    ("limit", "refused"),
    [
        (REPLAYS, [True, True, True, False, False]),
        (REPLAY_BATCHES, [False, False, False, True, True]),
    ],
)
def test_replays_are_limited_for_each_address(client, clock, limit, refused):
    game, uploaded = finished_tree(), upload(case("tree-tie")).url
    record = f"{game.get_absolute_url()}record.json"
    addresses = [url(game), uploaded, record, f"{url(game)}?reel", f"{uploaded}?reel"]
    for _time in range(limit.times):
        limit.spend("127.0.0.1")
    assert [client.get(each).status_code == 429 for each in addresses] == refused
    assert {client.get(each, REMOTE_ADDR="127.0.0.2").status_code for each in addresses} == {200}
    clock.shift(limit.window)
    assert {client.get(each).status_code for each in addresses} == {200}
