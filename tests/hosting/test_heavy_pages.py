"""Heavy requests run in other processes, from a bounded queue, and stream in bounded memory."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest
from django.urls import resolve
from requests.exceptions import ChunkedEncodingError

from games.limits.heavy import queue_of
from games.replays import uploads
from harness.server import Server, wait_for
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


def test_an_upload_is_refused_unread_just_beyond_what_its_form_takes(site):
    def send(size):
        return session().post(f"{site.url}/records/", files={"record": b" " * size})

    assert "larger than 5 MB" in send(uploads.MOST_BYTES + 1).text
    assert send(uploads.MOST_BYTES + 2**20).status_code == 413
