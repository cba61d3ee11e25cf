"""What one client can and cannot do to a real server, on Daphne and on uvicorn."""

import socket
from contextlib import suppress
from http.client import HTTPResponse
from time import monotonic

import pytest
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus

from harness.server import wait_for
from harness.web import get, open_socket, session
from xmas.server import page_handler, sizes


def raw(site, head, body=b""):
    wire = socket.create_connection(("127.0.0.1", site.port), 60)
    wire.sendall(f"{head}\r\nHost: 127.0.0.1:{site.port}\r\n\r\n".encode() + body)
    return wire


def answer(wire):
    response = HTTPResponse(wire)
    response.begin()
    return response


def silent_socket(site, name):
    """An open WebSocket that neither reads nor answers pings, like a phone in a tunnel."""
    wire = raw(
        site,
        f"GET /probe/socket/{name}/ HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==",
    )
    assert b" 101 " in wire.recv(4096)
    return wire


def frame(text):
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode()


def ask(site, text, **options):
    with open_socket(f"{site.url}/probe/socket/any/", **options) as phone:
        phone.send(text)
        return phone.recv(30)


def has_disconnected(site, name):
    return (site.data_dir / f"{name}-disconnected").exists()


def test_the_server_runs_on_uvloop(site):
    assert ask(site, "loop") == "uvloop"


def test_a_socket_opens_from_whatever_address_the_site_was_reached_by(site):
    wire = socket.create_connection(("127.0.0.1", site.port))
    url = site.insecure_url
    with open_socket(f"{url}/probe/socket/any/", sock=wire, origin=url) as phone:
        phone.send("abc")
        assert phone.recv(30) == "3"


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_another_site_cannot_open_a_socket(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        ask(site, "abc", origin=origin)


def test_an_unknown_socket_address_is_refused(site):
    with pytest.raises(InvalidStatus, match="403"), open_socket(f"{site.url}/ws/nothing/"):
        pass


def test_the_size_limit_holds_for_messages_in_but_not_for_frames_out(site):
    assert ask(site, "x" * sizes.SOCKET_MESSAGE) == str(sizes.SOCKET_MESSAGE)
    assert len(ask(site, f"send 1 {sizes.SOCKET_MESSAGE * 10}")) == sizes.SOCKET_MESSAGE * 10
    for too_big in ("x" * (sizes.SOCKET_MESSAGE + 1), ["x" * sizes.SOCKET_MESSAGE] * 2):
        with pytest.raises(ConnectionClosed):
            ask(site, too_big)


def test_a_client_that_stops_reading_is_dropped_before_it_costs_memory(site):
    with silent_socket(site, "reader") as wire:
        wire.sendall(frame("send 1000 50000"))
        wait_for(lambda: has_disconnected(site, "reader"), seconds=14)  # sooner than by a ping
        received = 0
        with suppress(ConnectionError):
            while data := wire.recv(2**20):
                received += len(data)
    assert received < 25_000_000
    assert ask(site, "abc") == "3"


def test_a_flood_is_not_queued_without_end(site):
    with silent_socket(site, "flood") as wire:
        wire.settimeout(1)  # uvicorn stops reading, and Daphne hangs up
        with pytest.raises((ConnectionError, TimeoutError)):
            wire.sendall(frame("stall") + frame("x" * 100) * 300_000)


@pytest.mark.parametrize("kind", ["daphne", "uvicorn"])
def test_a_dead_phone_is_noticed_and_a_quiet_one_is_kept(probe, kind):
    site = probe("--server", kind, PROBE_QUICK_PINGS="1")
    with (
        open_socket(f"{site.url}/probe/socket/quiet/", ping_interval=None) as quiet,
        silent_socket(site, "dead"),
    ):
        wait_for(lambda: has_disconnected(site, "dead"), seconds=30)
        quiet.send("abc")
        assert quiet.recv(30) == "3"


def test_daphne_gives_a_slow_phone_time_to_hear_why_its_socket_closed(probe):
    with silent_socket(probe("--server", "daphne"), "slow") as wire:
        asked_at, received = monotonic(), b""
        wire.sendall(frame("close"))
        with suppress(ConnectionError):
            while data := wire.recv(4096):
                received += data
        assert monotonic() - asked_at > 1.5  # a busy machine only makes this longer
    assert received.endswith((4000).to_bytes(2))


@pytest.mark.parametrize("upload", [False, True])
def test_a_huge_body_is_refused_before_it_is_sent(site, upload):
    path, limit = (reverse("replays:upload"), sizes.UPLOAD_BODY) if upload else ("/", sizes.BODY)
    with raw(site, f"POST {path} HTTP/1.1\r\nContent-Length: {limit + 1}") as wire:
        response = answer(wire)
        assert response.status == 413
        assert b"That is too big" in response.read()


def test_a_body_in_chunks_is_refused_once_it_has_grown_too_big(site):
    chunks = (b"4000\r\n" + b"x" * 0x4000 + b"\r\n") * (sizes.BODY // 0x4000 + 2)
    with raw(site, "POST /probe/echo/ HTTP/1.1\r\nTransfer-Encoding: chunked", chunks) as wire:
        assert answer(wire).status == 413


def test_bodies_within_their_limits_arrive_whole(site):
    for body in (b"x" * sizes.BODY, iter([b"x" * 1000, b"x" * (sizes.BODY - 1000)])):
        assert session().post(f"{site.url}/probe/echo/", body).json()["length"] == sizes.BODY
    record = {"record": b" " * 5_000_000}
    assert session().post(site.url + reverse("replays:upload"), files=record).status_code != 413


def test_a_client_cannot_choose_its_address_its_scheme_or_the_root_path(site):
    headers = {
        "X-Forwarded-For": "192.0.2.1",
        "X-Forwarded-Proto": "https",
        "Daphne-Root-Path": "/probe",
    }
    seen = get(f"{site.url}/probe/echo/", headers=headers).json()
    assert (seen["address"], seen["scheme"], seen["script"]) == ("127.0.0.1", "http", "")


def test_requests_do_not_leave_database_connections_behind(site):
    seen = {
        get(f"{site.url}/probe/echo/").json()["connection"] for _ in range(3 * page_handler.THREADS)
    }
    assert len(seen) <= page_handler.THREADS


def test_health(site):
    wait_for(lambda: get(f"{site.url}/healthz").status_code == 200)
    assert get(f"{site.url}/healthz").json() == {
        "database": True,
        "channel_layer": True,
        "loop": True,
    }
