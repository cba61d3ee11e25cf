"""What goes wrong around a server that is running."""

import asyncio
import shutil
import sys
from contextlib import ExitStack

import psycopg
import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer

from harness import server as servers
from harness.remote import TreeTable, confirms, new_tables
from harness.server import Server, remove_at_once, wait_for
from harness.services import Redis
from harness.web import get, open_socket
from xmas.config import services
from xmas.server import database_files


def replace_with_a_copy(folder):
    shutil.copytree(folder.rename(folder.with_name("old")), folder)


@pytest.mark.parametrize(
    "mishap",
    [remove_at_once, replace_with_a_copy, lambda folder: (folder / "xmas.sqlite3-wal").unlink()],
)
def test_a_site_whose_data_is_gone_says_so_and_confirms_nothing(serve, mishap):
    site = serve()
    table = TreeTable(**new_tables(site, "tree")[0])
    assert confirms(table.send(site.url, 0))
    mishap(site.data_dir)
    refused = table.send(site.url, table.turns[1])
    assert (refused.status_code, "cannot store games" in refused.text) == (503, True)
    health = get(f"{site.url}/healthz")
    assert (health.status_code, health.json()["database"]) == (503, False)
    assert site.log.count("was deleted, moved or replaced") == 1


def test_live_tables_and_jobs_can_store_nothing_either_until_the_data_is_back(idle_site):
    outcomes = idle_site.run(f"""
        from django.conf import settings
        from django.db import OperationalError, connection
        from {database_files.__name__} import watched

        result = []
        with watched():
            connection.close()
            make_player("Before")
            away = settings.DATA_DIR.rename(settings.DATA_DIR.with_name("away"))
            try:
                make_player("Meanwhile")
            except OperationalError:
                result.append("refused")
            away.rename(settings.DATA_DIR)
            make_player("After")
        result += Player.objects.order_by("pk").values_list("name", flat=True)
    """)
    assert outcomes == ["refused", "Before", "After"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_the_soft_limit_on_open_files_is_raised_and_the_hard_one_named(serve):
    limited = ("sh", "-c", 'ulimit -Sn 64 && ulimit -Hn 200 && exec "$@"', "sh", *servers.XMAS)
    site = serve(program=limited)
    slug = site.run("result = make_lobby().slug")
    with ExitStack() as sockets:

        def connect(count):
            for _phone in range(count):
                assert sockets.enter_context(open_socket(f"{site.url}/ws/table/{slug}/")).recv(30)

        connect(80)
        assert "open files" not in site.log
        for _phone in range(120):
            if "near its limit of 200 open files" in site.log:
                break
            connect(1)
        connect(5)
        assert site.log.count("open files") == 1


async def test_sites_on_two_databases_of_one_redis_do_not_hear_each_other():
    with Redis() as redis:
        urls = (redis.url, redis.url.removesuffix("/0"), redis.url.removesuffix("0") + "1")
        layers = [RedisPubSubChannelLayer(**services.channel_layer(url)["CONFIG"]) for url in urls]
        ours, also_ours, theirs = layers
        channel = await ours.new_channel()
        await ours.group_add("table", channel)
        await ours.send(channel, {"from": "here"})
        await ours.receive(channel)
        await theirs.group_send("table", {"from": "another site"})
        await also_ours.group_send("table", {"from": "this site"})
        assert await asyncio.wait_for(ours.receive(channel), 30) == {"from": "this site"}
        for layer in layers:
            await layer.flush()


def test_postgresqls_own_settings_are_overruled_or_pointed_out(postgres, tmp_path):
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE odd TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")
        admin.execute("ALTER DATABASE odd SET default_transaction_isolation = serializable")
        admin.execute("ALTER DATABASE odd SET synchronous_commit = off")
    site = Server(tmp_path / "data", DATABASE_URL=f"{postgres.url.rpartition('/')[0]}/odd").start()
    try:
        wait_for(lambda: "Ctrl-C" in site.log)
    finally:
        site.stop()
    assert "Warning: The database's encoding is LATIN1" in site.log
    assert "Warning: PostgreSQL's synchronous_commit is off" in site.log
    isolation = site.run("""
        from django.db import connection, transaction
        with transaction.atomic():
            result = connection.cursor().execute("SHOW transaction_isolation").fetchone()
    """)
    assert isolation == ["read committed"]
