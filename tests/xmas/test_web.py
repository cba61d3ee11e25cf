import gzip
import re
from ipaddress import ip_network
from urllib.parse import urljoin

import pytest
from channels.layers import InMemoryChannelLayer
from channels.testing import HttpCommunicator
from django.templatetags.static import static

from xmas.server import layer, peers
from xmas.server import static as files
from xmas.server.asgi import header


def scope_from(client, kind="http", **headers):
    pairs = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
    return {"type": kind, "scheme": "http", "client": (client, 1), "headers": pairs}


@pytest.mark.parametrize(
    ("peer", "forwarded", "player"),
    [
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),  # the first is the client's own claim
        ("10.0.0.1", "198.51.100.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.1", "203.0.113.3:50123", "203.0.113.3"),
        ("10.0.0.1", "[2001:db8::1]:50123, 10.0.0.2:443", "2001:db8::1"),
        ("10.0.0.1", '"[2001:db8::1]"', "2001:db8::1"),
        ("10.0.0.1", "::ffff:192.0.2.1,", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.1, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
    ],
)
def test_only_named_proxies_are_believed(settings, peer, forwarded, player):
    settings.XMAS_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    seen = peers.as_sent(scope_from(peer, x_forwarded_for=forwarded, x_forwarded_proto="https"))
    assert seen["client"][0] == player
    assert seen["scheme"] == ("http" if peer == "192.0.2.1" else "https")


def test_a_header_that_cannot_be_read_is_logged_once(settings, caplog):
    settings.XMAS_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    peers._warn_of_unreadable_header.cache_clear()
    peers.as_sent(scope_from("10.0.0.1", x_forwarded_for="nonsense, 192.0.2.1"))
    assert caplog.messages == []
    for _request in range(3):
        peers.as_sent(scope_from("10.0.0.1", x_forwarded_for="unknown"))
    assert ["X-Forwarded-For" in line for line in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("peer", "player"), [("127.0.0.1", "192.0.2.1"), ("::1", "192.0.2.1"), ("10.0.0.1", "10.0.0.1")]
)
def test_with_no_settings_only_a_tunnel_on_this_machine_is_believed(peer, player):
    forwarded = {"x_forwarded_for": "192.0.2.1", "x_forwarded_host": "forged.test"}
    seen = peers.as_sent(scope_from(peer, host="a.test", x_forwarded_proto="https", **forwarded))
    assert (seen["client"][0], header(seen, b"host")) == (player, "a.test")


def test_a_form_from_an_https_page_of_this_host_needs_no_word_from_the_proxy():
    for origin, scheme in (("https://a.test", "https"), ("https://b.test", "http")):
        scope = scope_from("10.0.0.1", host="a.test", origin=origin)
        assert peers.as_sent(scope)["scheme"] == scheme


def test_an_https_site_behind_a_silent_proxy_does_not_redirect_for_ever(settings):
    settings.XMAS_URL = "https://xmas.test"
    assert peers.as_sent(scope_from("10.0.0.1", host="xmas.test"))["scheme"] == "https"
    assert peers.as_sent(scope_from("10.0.0.1", host="127.0.0.1:8000"))["scheme"] == "http"


def test_a_page_from_the_insecure_twin_of_an_https_site_gets_no_socket(settings):
    settings.XMAS_URL = "https://xmas.test"
    for origin, allowed in (("https://xmas.test", True), ("http://xmas.test", False)):
        scope = scope_from("10.0.0.1", "websocket", host="xmas.test", origin=origin)
        assert peers.is_from_this_site(peers.as_sent(scope)) == allowed


@pytest.mark.django_db
def test_pages_are_strict_private_and_compressed(client):
    page = client.get("/", headers={"Host": "party.test:8000", "Accept-Encoding": "gzip"})
    policy = page["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'; connect-src 'self' ws://party.test:8000;")
    assert "unsafe" not in policy
    assert client.get("/rules/tree/")["Cache-Control"] == "no-store"
    assert gzip.decompress(page.content).startswith(b"<!doctype html>")


async def fetch(path, **headers):
    pairs = scope_from("", **headers)["headers"]
    response = await HttpCommunicator(files.serve, "GET", path, headers=pairs).get_response(30)
    return response["status"], {k.decode(): v.decode() for k, v in response["headers"]}, response


@pytest.mark.parametrize("name", ["site/site.js", "site/art.svg", "admin/css/base.css"])
async def test_static_files_are_compressed_and_kept_for_good(name):
    status, headers, response = await fetch(static(name), accept_encoding="gzip, br")
    assert (status, headers["cache-control"]) == (200, files.FOR_GOOD)
    assert gzip.decompress(response["body"]) == files.paths()[name].read_bytes()
    assert (await fetch(static(name)))[2]["body"] == files.paths()[name].read_bytes()


@pytest.mark.parametrize("path", ["/static/site/site.js", "/static/v-0123456789/site/site.js"])
async def test_an_address_of_another_version_works_but_is_never_kept_unchecked(path):
    status, headers, _ = await fetch(path)
    assert (status, headers["cache-control"]) == (200, "no-cache")
    assert (await fetch(path, if_none_match=headers["etag"]))[0] == 304


@pytest.mark.parametrize("path", ["../settings.py", "site/../../settings.py", "site/", "", "\0"])
async def test_nothing_but_static_files_is_served(path):
    assert (await fetch(f"/static/{path}"))[0] == 404


def test_a_change_to_any_file_changes_the_version(monkeypatch, tmp_path):
    monkeypatch.setattr(files, "paths", lambda: {"a.js": tmp_path / "a.js"})
    (tmp_path / "a.js").write_text("old")
    old = files.version.__wrapped__()
    (tmp_path / "a.js").write_text("new")
    assert files.version.__wrapped__() != old


def test_modules_and_stylesheets_refer_to_files_of_their_own_version():
    addresses = {static(name) for name in files.paths()}
    reference = re.compile(r"""(?:\b(?:from |import[ (])["']|\burl\(["']?)([./\w-]+\.\w+)["')]""")
    for name, path in files.paths().items():
        if path.suffix in (".js", ".css") and "site-packages" not in path.parts:
            for target in reference.findall(path.read_text("utf-8")):
                assert urljoin(static(name), target) in addresses, f"{name}: {target}"


async def test_the_memory_layer_sweeps_now_and_then_and_not_for_every_message(monkeypatch):
    sweeps, now = [], [0]
    monkeypatch.setattr(InMemoryChannelLayer, "_clean_expired", lambda self: sweeps.append(now[0]))
    monkeypatch.setattr(layer, "monotonic", lambda: now[0])
    memory = layer.MemoryLayer()
    await memory.group_add("table", "phone")
    for now[0] in range(25):
        await memory.group_send("table", {"second": now[0]})
        assert await memory.receive("phone") == {"second": now[0]}
    assert sweeps == [0, 10, 20]
