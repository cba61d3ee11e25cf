"""A release's database, backup and records open whole."""

import json
import subprocess
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from sqlite3 import connect

import psycopg
import pytest

from harness.server import XMAS
from harness.services import Postgres
from tests.released.releases import FOLDERS, database_of, query

BOOKKEEPING = ("django_migrations", "sqlite_sequence")


def as_sqlite_has_it(value):
    """PostgreSQL's types, as Django stores them in SQLite."""
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, timedelta):
        return value // timedelta(microseconds=1)
    return str(value) if isinstance(value, time) else value


def comparable(value):
    """JSON may be spaced and ordered in any way."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        value = json.loads(value)
    return json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else value


def lost_rows(release, connection):
    """The released rows that are gone or changed, by table. New rows and columns do no harm."""
    tables = query(release.database, "SELECT name FROM sqlite_master WHERE type = 'table'")
    assert ("tables_move",) in tables
    lost = {}
    for table in {name for (name,) in tables} - set(BOOKKEEPING):
        names = query(release.database, "SELECT name FROM pragma_table_info(?)", table)
        # Without its table, SQLite would read the name of a missing column as a string.
        columns = ", ".join(f'{table}."{name}"' for (name,) in names)
        select = f"SELECT {columns} FROM {table}"
        then = {tuple(map(comparable, row)) for row in query(release.database, select)}
        now = {
            tuple(comparable(as_sqlite_has_it(value)) for value in row)
            for row in connection.execute(select)
        }
        if then - now:
            lost[table] = then - now
    return lost


def last_player_id(database):
    return query(database, "SELECT max(seq) FROM sqlite_sequence WHERE name = 'players_player'")


def assert_whole(release, server):
    with closing(connect(database_of(server))) as connection:
        assert lost_rows(release, connection) == {}
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    # Results know a merged guest by an id that no row has. Rebuilding a table can forget it.
    assert last_player_id(database_of(server)) == last_player_id(release.database)


def assert_released_keys(release, server):
    for key in (release.folder / "keys").iterdir():
        assert (server.data_dir / "keys" / key.name).read_bytes() == key.read_bytes()


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    server = release.old_site(tmp_path_factory.mktemp("upgraded"))
    server.command("migrate")
    return server


def test_there_is_a_release_to_test():
    assert "f201a62" in [folder.name for folder in FOLDERS]


def test_an_upgrade_keeps_every_row_and_column(release, upgraded):
    assert_whole(release, upgraded)
    assert_released_keys(release, upgraded)


def test_every_game_still_replays_to_its_result(release, upgraded):
    [(games,)] = query(release.database, "SELECT count(started_at) FROM tables_game")
    assert f"Games replayed: {games}. Every one matches" in upgraded.command("verify")


def test_ratings_are_rebuilt_to_the_same_numbers(release, upgraded, tmp_path):
    server = release.empty_site(tmp_path)
    query(database_of(upgraded), "VACUUM INTO ?", str(database_of(server)))  # rerate writes
    [(games,)] = query(release.database, "SELECT count(DISTINCT game_id) FROM standings_result")
    assert f"Games counted: {games}. Every number is the same." in server.command("rerate")


def test_the_backup_restores_into_sqlite(release, tmp_path):
    server = release.empty_site(tmp_path)
    server.command("restore", release.folder / "backup.zip")
    assert_whole(release, server)
    assert_released_keys(release, server)


def test_the_backup_restores_into_postgresql(release, tmp_path):
    with Postgres() as postgres:
        server = release.empty_site(tmp_path, DATABASE_URL=postgres.url)
        server.command("restore", release.folder / "backup.zip")
        with psycopg.connect(postgres.url) as connection:
            assert lost_rows(release, connection) == {}
            last = "SELECT nextval(pg_get_serial_sequence('players_player', 'id')) - 1"
            assert connection.execute(last).fetchall() == last_player_id(release.database)
    assert_released_keys(release, server)


def test_records_give_the_same_lines_and_hints(release):
    released = release.read("answers.json")
    assert {each["command"][0] for each in released} == {"replay", "hint"}
    for each in released:
        printed = subprocess.check_output(
            [XMAS[0], "-X", "utf8", *XMAS[1:], *each["command"]],
            cwd=release.folder / "records",
            encoding="utf-8",
        )
        assert printed.splitlines() == each["lines"], each["command"]
