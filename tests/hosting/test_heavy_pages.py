"""Heavy requests run in other processes, from a bounded queue, and stream in bounded memory."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psutil
import pytest
from django.urls import resolve
from requests.exceptions import ChunkedEncodingError

from games.limits.heavy import DOWNLOADS, queue_of
from games.replays import uploads
from harness.server import Server, remove_at_once, wait_for
from harness.web import get, session
from tests.hosting.conftest import PROBE

PLAIN = {"stream": True, "headers": {"Accept-Encoding": "identity"}}


def release(site, name):
    (site.data_dir / f"{name}-may-end").touch()


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/records/"),
        ("GET", "/records/slug/"),
        ("GET", "/g/slug/replay/"),
        ("GET", "/g/slug/record.json"),
        ("GET", "/c/slug/yearbook/"),
        ("GET", "/settings/data.json"),
        ("GET", "/history/results.csv"),
    ],
)
def test_what_grows_with_a_game_or_a_history_is_queued(method, path):
    assert queue_of(resolve(path).func, method)


def test_a_heavy_page_is_made_by_another_process_of_low_priority(site):
    answer = get(f"{site.url}/probe/heavy/")
    assert answer.json()["process"] != site.process.pid
    assert answer.json()["niceness"] == min(19, os.nice(0) + 10)
    assert answer.cookies["probe"] == "heavy"
    assert answer.headers["Content-Length"] == str(len(answer.content))
    assert "default-src" in answer.headers["Content-Security-Policy"]


def test_a_full_queue_says_to_try_again_and_holds_up_no_other_page(site):
    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(get, f"{site.url}/probe/heavy/?hold=queue") for _ in range(4)]
        refused = next(as_completed(asked)).result()
        assert get(site.url).status_code == 200
        release(site, "queue")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "30")
    assert "try again in a minute" in refused.text
    assert sorted(each.result().status_code for each in asked) == [200, 200, 200, 503]
    assert get(f"{site.url}/probe/heavy/").status_code == 200


def test_a_long_download_starts_at_once_and_waits_for_a_slow_client_outside_memory(site):
    server = psutil.Process(site.process.pid)
    before = server.memory_info().rss
    with get(f"{site.url}/probe/stream/long/120/", **PLAIN) as answer:
        chunks = answer.iter_content(None)
        assert next(chunks) == b"begun"
        release(site, "long")
        wait_for((site.data_dir / "long-written").exists)
        length, most = 0, 0
        for chunk in chunks:
            length, most = length + len(chunk), max(most, server.memory_info().rss)
    assert length == 120 * 2**20
    assert most - before < 20 * 2**20


def test_a_download_that_nobody_waits_for_is_given_up(site):
    with get(f"{site.url}/probe/stream/left/500/", **PLAIN) as answer:
        folders = [file.path for file in psutil.Process(site.process.pid).open_files()]
        (path,) = (each for each in folders if each.endswith("response"))
    assert answer.status_code == 200
    wait_for(lambda: not os.path.exists(path))
    release(site, "left")
    wait_for((site.data_dir / "left-written").exists)


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_a_download_whose_worker_dies_does_not_look_complete(idle_site, name):
    site = Server(idle_site.data_dir, "--server", name, **PROBE).start()
    try:
        with get(f"{site.url}/probe/stream/broken/1/", **PLAIN) as answer:
            release(site, "broken")
            with pytest.raises(ChunkedEncodingError):
                _ = answer.content
        assert get(f"{site.url}/probe/heavy/").status_code == 200
    finally:
        site.stop()
    assert "the worker died" in site.log


@pytest.fixture
def failing_site(idle_site):
    """A server whose log may hold tracebacks."""
    site = Server(idle_site.data_dir, **PROBE).start()
    yield site
    site.stop()


def test_a_worker_that_dies_or_overruns_before_it_answers_gives_the_busy_page(failing_site):
    site = failing_site
    for name in ("crash", "overrun"):
        answer = get(f"{site.url}/probe/{name}/")
        assert (answer.status_code, "try again in a minute" in answer.text) == (503, True)
    assert "the worker died" in site.log
    assert "no answer within" in site.log


@pytest.mark.parametrize(
    ("cookie", "places", "neighbours_status"), [("same", 2, 200), (None, 6, 503), ("{}", 6, 503)]
)
def test_one_client_cannot_fill_a_queue(probe, cookie, places, neighbours_status):
    site, tries = probe(XMAS_TRUSTED_PROXIES="127.0.0.1"), DOWNLOADS.places + 1

    def ask(path, cookie, address="203.0.113.1"):
        headers = {"X-Forwarded-For": address}
        return session(cookie).get(site.url + path, headers=headers, timeout=30).status_code

    with ThreadPoolExecutor(tries + 2) as threads:
        cookies = [cookie and cookie.format(number) for number in range(tries)]
        flood = [threads.submit(ask, "/probe/download/", each) for each in cookies]
        try:
            refused = [each.result() for each in islice(as_completed(flood, 20), tries - places)]
            stranger = threads.submit(ask, "/probe/download/", None, "203.0.113.2")
            neighbour = threads.submit(ask, "/probe/download/", "another")
            wait_for((site.data_dir / "download-began").exists)
            if neighbours_status == 503:
                neighbour.result()
        finally:
            release(site, "download")
    assert refused == [503] * (tries - places)
    assert [each.result() for each in flood].count(200) == places
    assert (stranger.result(), neighbour.result()) == (200, neighbours_status)


def test_a_party_at_one_address_can_all_open_a_replay(site):
    def ask(number):
        return session(f"guest{number}").get(f"{site.url}/g/slug/replay/", timeout=60).status_code

    with ThreadPoolExecutor(40) as threads:
        assert set(threads.map(ask, range(40))) == {404}  # only a worker looks for the game


def test_no_worker_starts_once_the_data_is_gone(failing_site):
    site = failing_site
    remove_at_once(site.data_dir)
    answer = session().post(f"{site.url}/records/", files={"record": b"{}"})
    assert (answer.status_code, "cannot store games" in answer.text) == (503, True)
    assert not site.data_dir.exists()


def test_a_worker_confirms_nothing_if_the_data_went_while_it_worked(failing_site):
    site = failing_site
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(get, f"{site.url}/probe/heavy/?hold=lost")
        wait_for((site.data_dir / "lost-began").exists)
        (site.data_dir / "xmas.sqlite3").unlink()
        release(site, "lost")
    assert (asked.result().status_code, "cannot store games" in asked.result().text) == (503, True)


def test_an_upload_is_refused_unread_just_beyond_what_its_form_takes(site):
    def send(size):
        return session().post(f"{site.url}/records/", files={"record": b" " * size})

    assert "larger than 5 MB" in send(uploads.MOST_BYTES + 1).text
    assert send(uploads.MOST_BYTES + 2**20).status_code == 413
