import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from harness.commands import refusal
from harness.server import Server
from harness.web import session

FILL = """
from games.notices.models import Letter, Preferences
game = make_game(players=["Zoë 小明", make_player("O'Brien", account=True)], settings={"a": [None]})
game.moves.create(number=1, data={"text": "line\\nbreak"})
Letter.objects.create(address="a@example.org", content=bytes(range(256)), state="sent")
Preferences.objects.create(player=game.host)
gone = make_player("Merged")
result = {"token": token_for(game.host), "path": game.get_absolute_url(), "last_id": gone.pk}
gone.delete()
"""


def contents(path):
    with ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)]
            if name.startswith("tables/")
            else archive.read(name)
            for name in archive.namelist()
            if name != "xmas-backup.json"
        }


def altered(path, to, changes):
    with ZipFile(path) as old, ZipFile(to, "w") as new:
        for name, content in {**{n: old.read(n) for n in old.namelist()}, **changes}.items():
            new.writestr(name, content)
    return to


@pytest.fixture(scope="module")
def original(tmp_path_factory, migrated_data):
    folder = tmp_path_factory.mktemp("original")
    site = Server(shutil.copytree(migrated_data, folder / "data"))
    (site.data_dir / "keys" / "another.pem").write_text("a key")
    site.made, site.file = site.run(FILL), folder / "site.zip"
    site.command("backup", site.file)
    return site


def test_a_backup_is_private_and_overwrites_no_file_unasked(original):
    assert original.file.stat().st_mode & 0o077 == 0
    assert "--replace" in refusal(original, "backup", original.file)


def test_a_backup_of_the_wrong_folder_is_not_called_a_success(tmp_path):
    assert "no site to back up" in refusal(Server(tmp_path / "data"), "backup", tmp_path / "a.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_a_site_moves_to_postgresql_and_back_unchanged(original, postgres, tmp_path):
    moved = Server(tmp_path / "moved", DATABASE_URL=postgres.new_database())
    moved.command("restore", original.file)
    moved.command("backup", tmp_path / "moved.zip")
    assert contents(tmp_path / "moved.zip") == contents(original.file)
    assert contents(original.file)["keys/another.pem"] == b"a key"

    back = Server(tmp_path / "back")
    back.command("restore", tmp_path / "moved.zip")
    assert back.run("result = make_player().pk") == original.made["last_id"] + 1

    moved.command("restore", "--replace", original.file)
    moved.start()
    try:
        assert "Zoë 小明" in session(original.made["token"]).get(moved.url).text
        assert "is running" in refusal(moved, "restore", "--replace", original.file)
    finally:
        moved.stop()


def test_restoring_replaces_nothing_unasked_and_nothing_if_it_fails(original, tmp_path):
    site = Server(shutil.copytree(original.data_dir, tmp_path / "data"))
    site.run("make_player('Newer')")
    half = altered(original.file, tmp_path / "half.zip", {"tables/tables_game.jsonl": "{"})
    future = altered(original.file, tmp_path / "new.zip", {"xmas-backup.json": '{"format": 2}'})

    assert "--replace" in refusal(site, "restore", original.file)
    assert "damaged" in refusal(site, "restore", "--replace", half)
    assert "newer Xmas" in refusal(site, "restore", "--replace", future)
    assert names_in(site.data_dir / "xmas.sqlite3") == {"Zoë 小明", "O'Brien", "Newer"}

    stray = altered(original.file, tmp_path / "stray.zip", {"keys/../stray": "x"})
    kept = site.command("restore", "--replace", stray).splitlines()[0].split(" kept as ")[1]
    assert "Newer" not in names_in(site.data_dir / "xmas.sqlite3")
    assert "Newer" in str(contents(kept)["tables/players_player.jsonl"])
    assert not (site.data_dir / "stray").exists()


def names_in(database):
    with closing(sqlite3.connect(database)) as connection:
        return {name for (name,) in connection.execute("SELECT name FROM players_player")}


def test_an_upgrade_copies_the_database_first_and_an_old_backup_still_restores(original, tmp_path):
    old = Server(shutil.copytree(original.data_dir, tmp_path / "old"))
    old.command("migrate", "sessions", "zero")  # as if sessions came with the next version
    old.command("backup", tmp_path / "old.zip")
    old.start().stop()
    (copy,) = old.data_dir.glob("backups/before-upgrade-*")
    assert str(copy) in old.log
    assert "O'Brien" in names_in(copy)

    new = Server(tmp_path / "new")
    new.command("restore", tmp_path / "old.zip")
    for database, has_sessions in ((copy, False), (new.data_dir / "xmas.sqlite3", True)):
        with closing(sqlite3.connect(database)) as connection:
            assert ("django_session" in "".join(connection.iterdump())) == has_sessions


WRITE_WHILE_READING = """
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xmas.backups import tables, writing
dump, other_thread = tables.dump, ThreadPoolExecutor(1)
def dump_then_write(model):
    yield from dump(model)
    other_thread.submit(make_lobby).result()
make_lobby()
tables.dump = dump_then_write
writing.write(Path({path!r}))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_shows_one_moment_and_lets_play_go_on(database, request, migrated_data, tmp_path):
    site = Server(shutil.copytree(migrated_data, tmp_path / "data"))
    if database == "postgresql":
        site.environment["DATABASE_URL"] = request.getfixturevalue("postgres_site")
    site.run(WRITE_WHILE_READING.format(path=str(tmp_path / "site.zip")))
    rows = {name: len(lines) - 1 for name, lines in contents(tmp_path / "site.zip").items()}
    names = ("tables_game", "tables_seat", "players_player")
    assert [rows[f"tables/{name}.jsonl"] for name in names] == [1, 2, 2]


@pytest.mark.parametrize("form", ["site/", "Downloads\\site\\", "unpacked"])
def test_a_backup_that_was_unpacked_or_zipped_again_restores(original, tmp_path, form):
    again = tmp_path / "again"
    with ZipFile(original.file) as old:
        if form == "unpacked":
            old.extractall(again / "site")
        else:
            with ZipFile(again, "w") as new:
                new.mkdir(f"{form}keys")
                for name in old.namelist():
                    new.writestr(form + name.replace("/", form[-1]), old.read(name))
                    folder, _, file = f"site/{name}".rpartition("/")
                    new.writestr(f"__MACOSX/{folder}/._{file}", "Finder's notes")
                new.writestr(f"{form}keys/.DS_Store", "Finder's notes")
    site = Server(tmp_path / "data")
    site.command("restore", again)
    site.command("backup", tmp_path / "restored.zip")
    assert contents(tmp_path / "restored.zip") == contents(original.file)
