"""Restoring a backup. If any step fails, the site is left as it was."""

import json
import os
import re
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.jobs import pulse
from games.jobs.models import Pulse
from xmas.backups import tables, writing
from xmas.config.environment import SetupError
from xmas.server import upgrade

PEOPLE = ("players_player", "auth_user")  # with nobody in these, a site has nothing to lose
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError)

# A function that opens each file of a backup, by its path within the backup.
Archive = dict[str, Callable[[], IO[bytes]]]


def restore(path: Path, replace: bool) -> Path | None:
    """Restore the backup. Returns the path of a copy of the replaced data, if there was any."""
    try:
        with _opened(path) as archive:
            migrations = _migrations_of(archive)
            keys = _keys_of(archive)
            kept = _check_and_back_up(replace)
            with _empty_database():
                _load(archive, migrations)
    except DAMAGE:
        raise SetupError(f"{path} is damaged, or is no Xmas backup. Nothing was changed.") from None
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(f"The database refused it ({reason}). Nothing was changed.") from None
    _put_keys(keys)
    upgrade.migrate()
    return kept


@contextmanager
def _opened(path: Path) -> Iterator[Archive]:
    """A backup as it was written, unpacked (Safari does that unasked), or zipped up again."""
    with ExitStack() as stack:
        files: Archive
        if path.is_dir():
            inside = [*path.glob("*"), *path.glob("*/*"), *path.glob("*/*/*")]
            files = {each.relative_to(path).as_posix(): partial(_open, each) for each in inside}
        else:
            zipped = stack.enter_context(ZipFile(path))
            # Some Windows tools write backslashes.
            files = {n.replace("\\", "/"): partial(zipped.open, n) for n in zipped.namelist()}
        # Exactly one manifest must be there, and its folder is the backup.
        (manifest,) = (name for name in files if name.split("/")[-1] == writing.MANIFEST)
        folder = manifest.removesuffix(writing.MANIFEST)
        yield {name.removeprefix(folder): files[name] for name in files if name.startswith(folder)}


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _read(archive: Archive, name: str) -> bytes:
    try:
        with archive[name]() as file:
            return file.read()
    except RuntimeError:  # what `zipfile` raises for a password, or a compression that it lacks
        raise SetupError(
            "That ZIP file has a password or an unusual compression. Unpack it, and restore the "
            "folder."
        ) from None


def _migrations_of(archive: Archive) -> list[tables.Migration]:
    manifest = json.loads(_read(archive, writing.MANIFEST))
    known = MigrationLoader(None).graph.nodes
    if manifest["format"] == writing.FORMAT:
        migrations = [(app, name) for app, name in manifest["migrations"]]
        if all(migration in known for migration in migrations):
            return migrations
    raise SetupError("That backup was made by a newer Xmas. Upgrade this one, then try again.")


def _keys_of(archive: Archive) -> dict[str, bytes]:
    plain_names = (re.fullmatch(r"keys/(\w[\w.-]*)", name) for name in archive)
    keys = {match[1]: _read(archive, match[0]) for match in plain_names if match}
    return {**keys, "secret": keys["secret"]}


def _check_and_back_up(replace: bool) -> Path | None:
    present = connection.introspection.table_names()
    in_use = any(_has_rows(table) for table in PEOPLE if table in present)
    if in_use and not replace:
        raise SetupError(
            "This site already has players. Add --replace to put the backup in their place, "
            "or restore into another XMAS_DATA_DIR or DATABASE_URL."
        )
    if Pulse._meta.db_table in present and _is_running():
        raise SetupError("The site is running. Stop its servers and workers, then try again.")
    if not in_use:
        return None
    kept = _set_aside("site.zip")
    writing.write(kept)
    return kept


def _has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
        return cursor.fetchone() is not None


def _is_running() -> bool:
    """Whether the pulse is still being written. A recent one may be from a site just stopped."""
    last = Pulse.objects.first()
    if last is None:
        return False
    until = min(last.at, timezone.now()) + pulse.INTERVAL * 2  # its clock may have been ahead
    while timezone.now() < until:
        if Pulse.objects.exclude(at=last.at).exists():
            return True
        time.sleep(0.2)
    return False


def _set_aside(name: str) -> Path:
    return upgrade.copies_folder() / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}-{name}"


@contextmanager
def _empty_database() -> Iterator[None]:
    """Provide an empty database, which replaces the real one only if the block succeeds."""
    if connection.vendor == "postgresql":
        loader = MigrationLoader(connection)
        applied = [each for each in loader.applied_migrations if each in loader.graph.nodes]
        ours = [model._meta.db_table for model in tables.models_at(loader, applied)]
        with transaction.atomic(), connection.cursor() as cursor:
            for table in [*ours, "django_migrations"]:
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
            yield
        return
    real = connection.settings_dict["NAME"]
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:  # SQLite cannot migrate in `atomic`
        connection.close()
        connection.settings_dict["NAME"] = os.path.join(folder, "draft.sqlite3")
        try:
            yield
            with connection.wrap_database_errors, closing(sqlite3.connect(real)) as target:
                connection.connection.backup(target)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = real


def _load(archive: Archive, migrations: list[tables.Migration]) -> None:
    executor = MigrationExecutor(connection)
    last_of_each_app = dict(sorted(migrations))
    executor.migrate(list(last_of_each_app.items()))
    with transaction.atomic():  # foreign keys are checked at commit, so tables load in any order
        if connection.vendor == "postgresql":  # migrating made some constraints immediate
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
        for model in tables.models_at(executor.loader, migrations):
            with archive[f"tables/{model._meta.db_table}.jsonl"]() as lines:
                tables.load(model, lines)


def _put_keys(keys: dict[str, bytes]) -> None:
    for name, content in keys.items():
        path: Path = settings.KEYS_DIR / name
        if path.exists() and path.read_bytes() != content:
            path.replace(_set_aside(name))
        path.touch(mode=0o600)
        path.write_bytes(content)
