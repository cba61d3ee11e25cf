import json
import subprocess
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import translation

from games.jobs.worker import run_due, schedule_repeating
from games.limits.rates import UPLOADS
from games.replays import uploads
from games.replays.models import Upload
from games.rules import rush
from games.rush.recorded_hands import LONGEST_HAND
from games.standings import models
from games.tables.models import Game
from harness.factories import make_lobby
from harness.recorded_games import CASES, case, finished_tree, frames, rush_game, upload
from harness.server import ROOT, XMAS
from harness.tree_games import close, new_game, play, words

pytestmark = pytest.mark.django_db


def download(client, game):
    return client.get(f"{game.get_absolute_url()}record.json")


def test_downloads_pass_xmas_replay_with_the_result_that_the_site_shows(client, tmp_path):
    closed = new_game()
    play(closed, 3)
    close(closed)
    games = [finished_tree(("Zoë", "小明", "O'Brien")), rush_game(), closed]
    paths = [tmp_path / f"{game.pk}.json" for game in games]
    for game, path in zip(games, paths, strict=True):
        response = download(client, game)
        assert response["Content-Disposition"].startswith(f'attachment; filename="xmas-{game.kind}')
        path.write_bytes(response.content)
    done = subprocess.run([*XMAS, "replay", *paths, "--json"], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stdout
    tree, race, unfinished = map(json.loads, done.stdout.splitlines())
    assert tree["places"] == [seat.place for seat in games[0].seats.all()]
    assert tree["vp"] == [seat.vp for seat in games[0].seats.all()]
    assert race["places"] == [seat.place for seat in games[1].seats.all()]
    assert not unfinished["over"]


def test_a_game_that_can_still_go_on_gives_no_download_and_no_seed(client):
    aside = new_game(seed="aside-seed")
    Game.objects.filter(pk=aside.pk).update(status="set_aside")
    for game in (make_lobby(), new_game(seed="running-seed"), rush_game(hands=1), aside):
        assert download(client, game).url == game.get_absolute_url()
        page = client.get(game.get_absolute_url())
        assert game.seed not in page.text
        assert (game.commitment in page.text) == (game.status != "lobby")


def test_an_ended_games_page_has_the_seed_the_proof_and_the_links(client):
    for game in (finished_tree(), rush_game()):
        page = client.get(game.get_absolute_url()).text
        for expected in (game.seed, game.commitment, "changed a card", "/replay/", "record.json"):
            assert expected in page


def test_an_upload_shows_what_the_game_showed_and_counts_for_nothing(client):
    game = rush_game()
    counted = [Game, *(m for m in vars(models).values() if hasattr(m, "_default_manager"))]
    before = [list(model.objects.values()) for model in counted]
    address = upload(download(client, game).content).url
    ours, theirs = frames(client, f"{game.get_absolute_url()}replay/"), frames(client, address)
    assert [frame["ms"] for frame in theirs] == [frame["ms"] for frame in ours]
    assert "0.312 s" in theirs[-1]["finish"]
    assert [list(model.objects.values()) for model in counted] == before


@pytest.mark.parametrize("path", sorted(CASES.glob("*.json")), ids=lambda path: path.stem)
def test_every_reference_record_is_shown_or_refused_by_its_move(client, path):
    response, expect = upload(path.read_bytes()), case(path.stem)["expect"]
    if "move" in expect:
        assert f"Move {expect['move']} breaks the rules" in words(response)
        return
    for hand in (1, 2, 99):
        page = client.get(response.url, {"hand": hand, "move": 9999})
        assert page.context["move"] == page.context["last"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"{\n oops", "not valid JSON, at line 2, column 2"),
        (b"\x89PNG\xff\xfe", "not text in UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (uploads.MOST_BYTES + 1), "larger than 5 MB"),
        ({"commitment": "00"}, "the commitment does not match the seed"),
        ({"format": "<b>100%</b>"}, 'unknown format version "<b>100%</b>"'),
        ({"moves": [{}] * 501}, "the limit is 500 moves"),
        ({"seed": "x" * 1001}, "the seed is longer than 1000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_its_cause(content, cause):
    record = case("tree-setup")
    record.pop("commitment", None)
    response = upload(content if isinstance(content, bytes) else record | content)
    assert response.status_code == 400
    assert cause in words(response)
    assert not Upload.objects.exists()


def test_the_cause_goes_through_the_translations():
    catalog = {"the file is empty": "die Datei ist leer"}
    with patch.object(translation._trans, "gettext", lambda text: catalog.get(text, text), True):
        assert "die Datei ist leer" in words(upload(b""))


def test_no_file_at_all(client):
    assert "Choose a file first." in words(client.post("/records/"))


def test_huge_but_legal_records_are_refused():
    record = case("rush-setup")
    assert "200 hands" in words(upload(record | {"moves": [{"do": "redeal"}] * 40_000}))
    assert "50000 moves" in words(upload(record | {"moves": [{"do": "redeal"}] * 50_001}))
    position, moves = rush.start(record["seed"], len(record["players"]), 1), []
    while len(moves) <= LONGEST_HAND:
        seat = max(position.playing, key=lambda s: (len(position.hands[s]), len(position.piles[s])))
        card = position.hands[seat][0]
        move = rush.Pass(seat, card, "la" if card == "sing" else rush.WORDS.get(card))
        position = rush.apply(position, move)
        moves.append(move.as_record())
    assert "a hand is too long" in words(upload(record | {"moves": moves}))


@pytest.mark.parametrize("rubbish", [None, "x" * 9000, -1, 1e300, 10**200, [1], [{"seat": 99}], {}])
def test_rubbish_in_the_extra_keys_is_neither_shown_nor_kept(client, rubbish):
    plain = case("rush-race")
    extra = dict.fromkeys(("t", "ms", "race", "stand_in", "other"), rubbish)
    odd = plain | {"moves": [move | extra for move in plain["moves"]], "notes": rubbish}
    assert frames(client, upload(odd).url) == frames(client, upload(plain).url)
    assert len({bytes(each.packed) for each in Upload.objects.all()}) == 1


def test_names_stay_short_text(client):
    record = case("tree-take-row-3")
    record["players"][:2] = ["<img src=x>" + "y" * 9000, "\x00 "]
    address = upload(record).url
    for text in (client.get(address, {"move": 1}).text, str(frames(client, address))):
        assert "&lt;img src=x&gt;" in text
        assert "<img src=x>" not in text
        assert "y" * 30 not in text


def test_uploads_are_forgotten_after_a_day_or_when_there_are_too_many(client, clock):
    with patch.object(uploads, "MOST_KEPT", 2):
        first, *_, last = [upload(case("tree-setup")).url for _ in range(3)]
    assert Upload.objects.count() == 2
    assert [client.get(each).status_code for each in (first, last)] == [404, 200]
    clock.shift(timedelta(hours=24))
    assert "no longer here" in words(client.get(last))
    schedule_repeating()
    run_due()
    assert not Upload.objects.exists()


def test_uploads_are_rate_limited_and_closed_to_strangers_on_a_private_site(settings):
    assert [upload(b"").status_code for _ in range(UPLOADS.times + 1)][-2:] == [400, 429]
    settings.XMAS_INVITE_ONLY = True
    assert upload(case("tree-setup")).status_code == 403
