"""The real server, started on a release's data folder, as that release's players find it."""

import json
import re
from contextlib import contextmanager
from datetime import timedelta
from html import unescape

import pytest

from harness import web
from harness.receiver import Receiver, make_certificate, signed_claims
from harness.server import wait_for
from tests.released.releases import SOON, database_of, query

ENDED = ("tree", "rush", "resigned", "closed")
UNFINISHED = ("playing", "with_bot", "set_aside", "rush_playing", "lobby", "rematch")


@contextmanager
def serving(release, folder, after):
    """Every released setting is given, if only as its default, and so is one that never was."""
    certificate = make_certificate(folder)
    receiver = Receiver(certificate)
    settings = {name: "" for name in release.surface["settings"] if name != "XMAS_DATA_DIR"}
    settings |= {"XMAS_NOTICE_HOSTS": receiver.host, "XMAS_MISSPELT": "1"}
    trust = {"REQUESTS_CA_BUNDLE": certificate.path, "no_proxy": "127.0.0.1"}
    server = release.old_site(folder, after, **settings, **trust)
    server.receiver = receiver
    readdress = "UPDATE notices_route SET address = replace(address, 'https://notices.invalid', ?)"
    query(database_of(server), readdress, receiver.url)
    try:
        yield server.start()
    finally:
        server.stop()
        receiver.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def site(release, tmp_path_factory):
    with serving(release, tmp_path_factory.mktemp("site"), SOON) as server:
        # At once, since signing in and reading pages change what an export holds.
        cookie = release.site["cookies"][release.site["exporter"]]
        paths = release.site["downloads"]
        server.downloads = {name: get(server, path, cookie).content for name, path in paths.items()}
        yield server


def get(server, path, cookie=None):
    response = web.session(cookie).get(server.url + path, timeout=60, allow_redirects=False)
    assert response.status_code == 200, path
    return response


def page(server, path, cookie=None):
    """The page's own part, since its header names the visitor whatever else is missing."""
    return unescape(re.search(r"<main.*</main>", get(server, path, cookie).text, re.DOTALL)[0])


def post(server, path, form=None, cookie=None):
    return web.session(cookie).post(server.url + path, form, timeout=60, allow_redirects=False)


def new_cookie(response):
    """From the header: by this process's clock, a cookie jar may think that it has run out."""
    assert response.status_code == 302
    return re.search(rf"{web.COOKIE}=([\w-]+)", response.headers["Set-Cookie"])[1]


def name_behind(server, cookie):
    return get(server, "/settings/data.json", cookie).json()["player"]["name"]


def names_at(release, game):
    seated = """
        SELECT name FROM players_player JOIN tables_seat ON player_id = players_player.id
        JOIN tables_game ON game_id = tables_game.id WHERE slug = ? AND NOT deleted
    """
    names = [name for (name,) in query(release.database, seated, release.site["games"][game])]
    assert names
    return names


def cut_to(released, present):
    """`present` without the keys that it has gained, at any depth."""
    if isinstance(released, dict) and isinstance(present, dict):
        return {key: cut_to(released[key], present[key]) for key in released if key in present}
    if isinstance(released, list) and isinstance(present, list) and len(released) == len(present):
        return list(map(cut_to, released, present))
    return present


def wait_for_overdue_jobs(release, server, after):
    """Until each has gone, or has been set for later with no error."""
    now = str((release.made_at + after).replace(tzinfo=None))
    overdue = "SELECT key FROM jobs_job WHERE due_at < ?"
    released = set(query(release.database, overdue, now))
    assert released

    def have_run():
        assert query(database_of(server), "SELECT key, error FROM jobs_job WHERE error > ''") == []
        return not released & set(query(database_of(server), f"{overdue} OR lease > ''", now))

    wait_for(have_run, "the released jobs")


def test_it_starts_with_no_warning_about_released_settings_or_keys(site):
    assert re.findall("Warning: .*", site.log) == [
        "Warning: Xmas has no setting XMAS_MISSPELT. Check the spelling."
    ]


def test_records_and_results_download_as_they_did(release, site):
    names = site.downloads.keys() - {"export.json"}
    assert {"results.csv", "records/tree.json", "records/rush.json"} <= names
    for name in names:
        assert site.downloads[name] == (release.folder / name).read_bytes(), name


def test_the_export_holds_all_that_it_did(release, site):
    released = release.read("export.json")
    assert cut_to(released, json.loads(site.downloads["export.json"])) == released


def test_old_cookies_are_still_their_players(release, site):
    cookies = release.site["cookies"]
    assert [name_behind(site, cookie) for cookie in cookies.values()] == list(cookies)


def test_the_old_password_signs_in(release, site):
    account = release.site["account"]
    form = {"login": account["username"], "password": release.site["password"]}
    assert name_behind(site, new_cookie(post(site, "/accounts/login/", form))) == account["name"]


def test_the_old_card_signs_in(release, site):
    card = release.site["card"]
    assert name_behind(site, new_cookie(post(site, card["path"]))) == card["name"]


def test_a_code_that_was_mailed_before_the_upgrade_signs_in(release, site):
    cookie = new_cookie(post(site, "/accounts/code/", release.site["code"]))
    assert name_behind(site, cookie) == release.site["exporter"]


def test_the_admin_is_still_signed_in(release, site):
    cookie = {"Cookie": f"sessionid={release.site['admin_session']}"}
    assert web.get(f"{site.url}/admin/tables/game/", headers=cookie).status_code == 200


def test_seat_links_still_open_their_seat(release, site):
    used, fresh = release.site["seat_cookie"], new_cookie(post(site, release.site["seat_link"]))
    path, said = release.game_path("playing"), "Back after the washing up"
    assert said in page(site, path, used)
    assert said in page(site, path, fresh)
    assert said not in page(site, path)


@pytest.mark.parametrize("game", ENDED + UNFINISHED)
def test_a_games_page_names_its_players(release, site, game):
    cookie = release.site["rush_cookie"]
    shown = page(site, release.game_path(game), cookie)
    if game == "rush_playing":  # its table is drawn over the socket
        assert f"/ws/rush/{release.site['games'][game]}/" in shown
    else:
        assert [name for name in names_at(release, game) if name not in shown] == []


@pytest.mark.parametrize("game", ENDED)
def test_a_game_can_be_replayed(release, site, game):
    shown = page(site, f"{release.game_path(game)}replay/?move=9999")
    assert [name for name in names_at(release, game) if name not in shown] == []


def test_an_uploaded_record_can_be_replayed(release, site):
    shown = page(site, release.site["upload"])
    assert [name for name in names_at(release, "tree") if name not in shown] == []


def test_history_leaderboards_and_the_inbox_show_the_old_games(release, site):
    cookie, circle = release.site["cookies"]["Nan"], f"/c/{release.site['circle']}/"
    for path in ("/history/", f"{circle}games/", "/inbox/"):
        assert release.game_path("tree") in page(site, path, cookie), path
    for path in ("/leaderboards/", circle, f"{circle}leaderboards/", f"{circle}yearbook/"):
        assert "Wendy" in page(site, path, cookie), path


def test_the_coachs_review_is_there(release, site):
    shown = page(site, f"{release.game_path('tree')}review/", release.site["cookies"]["Nan"])
    assert f"{release.game_path('tree')}replay/?move=" in shown


def test_the_game_in_play_takes_a_move(release, site):
    turn = release.site["to_play"]
    cookie = release.site["cookies"][turn["name"]]
    post(site, f"{release.game_path('playing')}tree/move/", list(map(tuple, turn["form"])), cookie)
    stored = """
        SELECT data FROM tables_move JOIN tables_game ON game_id = tables_game.id
        WHERE slug = ? AND number = ?
    """
    moves = query(database_of(site), stored, release.site["games"]["playing"], turn["number"])
    assert [json.loads(data) for (data,) in moves] == [turn["move"]]


def socket_of(release, site, route, game, cookie=None):
    path = release.surface["sockets"][route].replace("<slug:slug>", release.site["games"][game])
    return web.open_socket(f"{site.url}/{path}", cookie)


def test_a_tables_socket_gives_its_revision(release, site):
    revision = "SELECT revision FROM tables_game WHERE slug = ?"
    [(released,)] = query(release.database, revision, release.site["games"]["set_aside"])
    with socket_of(release, site, "table", "set_aside") as socket:
        assert socket.recv(60) == str(released)


def test_the_game_of_rush_goes_on(release, site):
    with socket_of(release, site, "rush", "rush_playing", release.site["rush_cookie"]) as socket:
        table = wait_for(lambda: "data-phase" in (frame := socket.recv(60)) and frame, "the table")
    assert [name for name in names_at(release, "rush_playing") if name not in table] == []


def test_the_health_check_answers(site):
    wait_for(lambda: web.get(f"{site.url}/healthz").status_code != 503, "the background loop")
    assert get(site, "/healthz").json().keys() >= {"database", "channel_layer", "loop"}


def test_the_jobs_that_were_waiting_are_done(release, site):
    wait_for_overdue_jobs(release, site, SOON)
    posted = {request.path: request for request in site.receiver.requests}
    assert posted.keys() == {"/push", "/chat"}
    assert signed_claims(posted["/push"], release.site["push_key"])["aud"] == site.receiver.url
    for done in (
        "SELECT state = 'filed' FROM notices_letter",
        "SELECT state IN ('sent', 'filed', 'dropped') FROM notices_delivery",
        "SELECT json_array_length(turns) = total FROM learning_review",  # a job for each position
    ):
        wait_for(lambda done=done: set(query(database_of(site), done)) == {(True,)}, done)
    moves = "SELECT move_count FROM tables_game WHERE slug = ?"
    with_bot = release.site["games"]["with_bot"]
    assert query(database_of(site), moves, with_bot) > query(release.database, moves, with_bot)


def test_a_site_that_was_off_for_two_years_keeps_its_games(release, tmp_path):
    """Its cookies, lobbies and uploads have run out by then, and are cleared away."""
    later = timedelta(days=730)
    with serving(release, tmp_path, later) as server:
        wait_for_overdue_jobs(release, server, later)
        assert query(database_of(server), "SELECT id FROM replays_upload") == []
        cookie = new_cookie(post(server, release.site["card"]["path"]))
        assert name_behind(server, cookie) == release.site["card"]["name"]
        for name, path in release.site["downloads"].items():
            if name.startswith("records/"):
                assert get(server, path).content == (release.folder / name).read_bytes()
        # The time that the site was off is given back, so no stand-in has moved for anyone.
        turn = "SELECT status, move_count FROM tables_game WHERE slug = ?"
        playing = release.site["games"]["playing"]
        assert query(database_of(server), turn, playing) == query(release.database, turn, playing)
