import gettext
import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.notices.carriers import push
from games.players.models import Player
from xmas.config import catalogs, environment, folder, services
from xmas.config.environment import SetupError
from xmas.server import ports


def test_of_those_that_race_to_make_the_key_all_get_the_same_one(tmp_path):
    start = threading.Barrier(8)

    def race(path):
        start.wait()
        return folder.secret_key(path)

    for attempt in range(10):
        path = tmp_path / str(attempt)
        with ThreadPoolExecutor(8) as racers:
            assert set(racers.map(race, [path] * 8)) == {path.read_text()}
        assert len(path.read_text()) >= 50
        assert path.stat().st_mode & 0o077 == 0
    assert len(list(tmp_path.iterdir())) == 10


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" https://Xmas.Example.org:443/ ", "https://xmas.example.org"),
        ("http://192.168.1.25:8000", "http://192.168.1.25:8000"),
        ('"https://xmas.example.org"\r', "https://xmas.example.org"),
        ("\ufeff“https://xmas.example.org\u200e”", "https://xmas.example.org"),
        ("''", ""),
        ("", ""),
    ],
)
def test_the_public_address_is_written_as_browsers_write_it(monkeypatch, typed, meant):
    monkeypatch.setenv("XMAS_URL", typed)
    assert environment.public_url() == meant


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("XMAS_URL", "https://example.org/xmas", environment.public_url),
        ("XMAS_URL", "https://example.org:port", environment.public_url),
        ("XMAS_URL", "https://[", environment.public_url),
        ("XMAS_URL", "https://weihnachtsgrüße.example", environment.public_url),
        ("XMAS_URL", "https://our_family.example.org", environment.public_url),
        ("XMAS_X", "maybe", lambda: environment.switch("XMAS_X")),
        ("XMAS_X", "-1", lambda: environment.seconds("XMAS_X", 90)),
        ("XMAS_X", "nginx", lambda: environment.networks("XMAS_X")),
        ("XMAS_X", "$HOME/xmas", lambda: environment.path("XMAS_X")),
        ("XMAS_X", "%APPDATA%/xmas", lambda: environment.path("XMAS_X")),
        ("XMAS_X", '"/srv/xmas', lambda: environment.path("XMAS_X")),
        ("XMAS_X", "/srv/xmas # the big disk", lambda: environment.path("XMAS_X")),
        ("PORT", "tcp://10.0.0.1:80", lambda: environment.port("PORT", 8000)),
        ("PORT", "0", lambda: environment.port("PORT", 8000)),
        ("DATABASE_URL", "postgres://host/xmas # ours", lambda: services.database(None)),
        ("DATABASE_URL", "mysql://host/xmas", lambda: services.database(None)),
        ("DATABASE_URL", "postgres://host", lambda: services.database(None)),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=f"^{name} must"):
        read()


def test_a_quoted_data_folder_is_the_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XMAS_DATA_DIR", f'"{tmp_path}/our games"')
    assert folder.open_data_folder() == tmp_path / "our games"
    assert [path.name for path in tmp_path.iterdir()] == ["our games"]


def test_data_in_a_folder_that_was_named_with_its_quotes_is_not_left_behind(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / '"/srv/xmas"/keys').mkdir(parents=True)
    monkeypatch.setenv("XMAS_DATA_DIR", '"/srv/xmas"')
    with pytest.raises(SetupError, match="Move that folder to /srv/xmas"):
        environment.path("XMAS_DATA_DIR")


def test_quotes_within_a_setting_stay(monkeypatch):
    monkeypatch.setenv("XMAS_MAIL_FROM", '"Xmas, at home" <xmas@example.org>')
    assert environment.text("XMAS_MAIL_FROM") == '"Xmas, at home" <xmas@example.org>'


def test_a_missing_extra_says_how_to_get_it():
    with pytest.raises(SetupError, match="scripts/setup cluster"):
        environment.require_extra("cluster", "no_such_module", "REDIS_URL")


def test_an_impossible_port_is_refused():
    with pytest.raises(SetupError, match="from 1 to 65535"):
        ports.claim("127.0.0.1", 70000)


def test_a_changed_translation_is_compiled_again(tmp_path):
    source = tmp_path / "de" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)
    for word in ("Baum", "Tännchen"):
        source.write_text(f'msgid ""\nmsgstr ""\n\nmsgid "Tree"\nmsgstr "{word}"\n', "utf-8")
        catalogs.compile_stale(tmp_path)
        with source.with_suffix(".mo").open("rb") as compiled:
            assert gettext.GNUTranslations(compiled).gettext("Tree") == word
        os.utime(source.with_suffix(".mo"), (0, 0))


@pytest.mark.django_db(transaction=True)
def test_writers_that_read_first_wait_for_each_other_instead_of_failing():
    Player.objects.create(name="0")

    def count_ten(_):
        for _ in range(10):
            with transaction.atomic():
                player = Player.objects.select_for_update().get()
                Player.objects.update(name=int(player.name) + 1)
        connection.close()

    with ThreadPoolExecutor(8) as writers:
        list(writers.map(count_ten, range(8)))
    assert Player.objects.get().name == "80"


def test_sqlite_has_a_commit_on_the_disk_before_it_is_confirmed(tmp_path):
    database = services.database(tmp_path)
    opened = sqlite3.connect(database["NAME"])
    opened.executescript(database["OPTIONS"]["init_command"])
    assert opened.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert opened.execute("PRAGMA synchronous").fetchone() == (2,)
    opened.close()


def test_keys_are_made_where_there_are_no_hard_links(tmp_path, monkeypatch):
    def refuse(source, target):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert folder.secret_key(tmp_path / "secret") == folder.secret_key(tmp_path / "secret")
    push.make_key(tmp_path / "push.pem")
    first = (tmp_path / "push.pem").read_text()
    push.make_key(tmp_path / "push.pem")
    assert "PRIVATE KEY" in first
    assert (tmp_path / "push.pem").read_text() == first
    assert {path.name for path in tmp_path.iterdir()} == {"secret", "push.pem"}
