"""The supplied nginx configuration, in front of two servers on PostgreSQL and Redis."""

import ssl
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from harness.remote import RushPhone, TreeTable, confirms, new_tables
from harness.server import wait_for
from harness.services import Nginx, Redis
from harness.web import get, open_socket, session
from xmas.config import services
from xmas.server import sizes

PLACES = """
from games.tables.models import Game
result = {game.kind: [seat.place for seat in game.seats.all()] for game in Game.objects.all()}
"""


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def pair(postgres_site, redis, probe):
    shared = {"DATABASE_URL": postgres_site, "REDIS_URL": redis.url}
    return [
        probe("--server", kind, XMAS_TRUSTED_PROXIES="127.0.0.1", **shared)
        for kind in ("daphne", "uvicorn")
    ]


def answered_by(response):
    return response.headers["X-Probe-Port"]


def health(server):
    return get(f"{server.url}/healthz").json()


def test_both_games_are_played_with_a_tables_players_split_between_servers(pair):
    (tree,) = new_tables(pair[0], "tree", option=7)
    (rush,) = new_tables(pair[0], "rush", players=("Wendy", "Bob"), option=1)
    table, stop = TreeTable(**tree), Event()
    phones = [RushPhone(rush["slug"], token) for token in rush["tokens"]]
    # Routing by table would keep them together, so each server gets an nginx to itself.
    with Nginx(pair[0].port) as left, Nginx(pair[1].port) as right, ThreadPoolExecutor() as threads:
        doors = [left.url, right.url]
        try:
            racing = [
                threads.submit(p.play, url, stop) for p, url in zip(phones, doors, strict=True)
            ]
            with open_socket(f"{right.url}/ws/table/{table.slug}/", origin=right.url) as watcher:
                revision = int(watcher.recv(30))
                assert confirms(table.send(left.url, 0))
                assert int(watcher.recv(30)) > revision
            for seen in table.turns:
                assert all(map(confirms, threads.map(table.send, doors, [seen] * 2)))
            for phone in racing:
                phone.result(120)
        finally:
            stop.set()
    places = pair[1].run(PLACES)
    assert (places["tree"], sorted(places["rush"])) == (table.places, [1, 2])
    assert all(phone.results for phone in phones)
    assert "Every one matches" in pair[1].command("verify")


def test_nginx_routes_by_table_and_play_outlasts_each_service(pair, postgres, redis):
    table = TreeTable(**new_tables(pair[0], "tree")[0])
    turns = iter(table.turns)
    with Nginx(*(server.port for server in pair)) as nginx:

        def servers_for(*paths):
            return {answered_by(get(nginx.url + path)) for path in paths}

        assert len(servers_for(*(f"/g/table{number}/" for number in range(30)))) == 2
        own = [
            table.path,
            f"{table.path}tree/",
            f"/ws/table/{table.slug}/",
            f"/ws/rush/{table.slug}/",
        ]
        (port,) = servers_for(*own * 3)
        owner, other = sorted(pair, key=lambda server: str(server.port) != port)

        with open_socket(f"{other.url}/ws/table/{table.slug}/") as watcher:
            watcher.recv(30)
            redis.stop()
            assert confirms(table.send(nginx.url, next(turns)))
            assert health(other) == {"database": True, "channel_layer": False, "loop": True}
            redis.start()
            wait_for(lambda: all(all(health(server).values()) for server in pair))
            assert confirms(table.send(nginx.url, next(turns)))
            assert watcher.recv(30)

        postgres.restart()
        wait_for(lambda: all(all(health(server).values()) for server in pair))
        # More at once than the pool has connections.
        with ThreadPoolExecutor(2 * services.POOL_SIZE) as crowd:
            pages = crowd.map(get, [nginx.url + table.path] * 2 * services.POOL_SIZE)
            assert {page.status_code for page in pages} == {200}

        owner.kill()
        assert confirms(table.send(nginx.url, next(turns)))
        assert table.slug not in "".join(log.read_text() for log in nginx.folder.glob("*log"))


def test_https_through_nginx(probe):
    nginx = Nginx(tls=True)
    site = probe(XMAS_URL=nginx.url, XMAS_TRUSTED_PROXIES="127.0.0.1")
    nginx.ports.append(site.port)
    with nginx:
        browser, trusted = session(), {"verify": str(nginx.certificate)}
        home = browser.get(nginx.url, **trusted)
        assert "max-age" in home.headers["Strict-Transport-Security"]
        assert f"wss://127.0.0.1:{nginx.port};" in home.headers["Content-Security-Policy"]

        claim = {"X-Forwarded-Proto": "http"}
        assert get(f"{nginx.url}/probe/echo/", headers=claim, **trusted).json()["scheme"] == "https"
        form = {"headers": {"Origin": nginx.url}, "allow_redirects": False, **trusted}
        sat = browser.post(f"{nginx.url}/play/tree/", **form)
        assert [cookie.secure for cookie in sat.cookies if cookie.name == "xmas_device"] == [True]
        assert browser.post(nginx.url, b"x" * (sizes.BODY + 1), **form).status_code == 413

        context = ssl.create_default_context(cafile=nginx.certificate)
        with open_socket(f"{nginx.url}/probe/socket/a/", origin=nginx.url, ssl=context) as phone:
            phone.send("abc")
            assert phone.recv(30) == "3"
    assert get(f"{site.url}/rules/tree/").headers["Location"] == f"{nginx.url}/rules/tree/"
    assert (
        get(site.url, headers={"Host": "other.test", "X-Forwarded-Proto": "https"}).status_code
        == 400
    )
    assert get(f"{site.url}/healthz", headers={"Host": "balancer"}).ok
