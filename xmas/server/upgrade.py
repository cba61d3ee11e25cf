"""Bringing the database up to this version of Xmas."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from xmas.config.environment import SetupError
from xmas.server import locks

LONGEST_UPGRADE = 3600  # seconds
COPIES_KEPT = 3


def check_database() -> None:
    try:
        with connection.wrap_database_errors:
            if connection.vendor == "postgresql":  # the pool would wait, and then not say why
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
            else:
                connection.introspection.table_names()
    except DatabaseError as error:
        raise database_trouble(error) from None


def database_warnings() -> list[str]:
    """PostgreSQL's settings that would break a promise of the site."""
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_encoding'), current_setting('synchronous_commit')"
        )
        encoding, synchronous = cursor.fetchone()
    warnings = []
    if encoding != "UTF8":
        warnings.append(
            f"The database's encoding is {encoding}, so some names cannot be stored. "
            "Back the site up, and restore it into a database made with `createdb -E UTF8`."
        )
    if synchronous == "off":
        warnings.append(
            "PostgreSQL's synchronous_commit is off, so a crash can lose confirmed moves."
        )
    return warnings


def database_trouble(error: Exception) -> SetupError:
    reason = str(error).strip().partition("\n")[0]
    if connection.vendor == "postgresql":
        return SetupError(f"Cannot use PostgreSQL ({reason}). Start it, or correct DATABASE_URL.")
    return SetupError(
        f"Cannot use {connection.settings_dict['NAME']} ({reason}). Check that it is yours to "
        "write and that the disk has room. If it is damaged, move it away and run `xmas restore`."
    )


def _refuse_newer(executor: MigrationExecutor) -> None:
    loader = executor.loader
    squashed = {old for each in loader.disk_migrations.values() for old in each.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - squashed
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise SetupError(
            "The database was upgraded by a newer Xmas. Install that version again, "
            "or go back to the copy or backup from before the upgrade."
        )


def migrate() -> Path | None:
    """Apply any pending migrations. Returns the path of the SQLite copy made first, if any."""
    check_database()
    try:
        executor = MigrationExecutor(connection)
        _refuse_newer(executor)
        if not _is_behind(executor):
            return None
        with locks.held("upgrade", LONGEST_UPGRADE):  # servers that start together take turns
            copy = copy_if_behind()
            call_command("migrate", verbosity=0, skip_checks=True, copy=False)
            return copy
    except DatabaseError as error:
        raise database_trouble(error) from None


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def copies_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def copy_if_behind() -> Path | None:
    if connection.vendor != "sqlite":
        return None
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations or not _is_behind(executor):
        return None
    folder = copies_folder()
    # The name has the number of applied migrations, so that a supervisor retrying a failing upgrade
    # overwrites one copy and cannot push the last good one out.
    step = len(executor.loader.applied_migrations)
    copy = folder / f"before-upgrade-{timezone.now():%Y-%m-%d}-{step:03}.sqlite3"
    draft = folder / "unfinished"
    with connection.wrap_database_errors, closing(sqlite3.connect(draft)) as target:
        connection.connection.backup(target)
    draft.replace(copy)
    for old in sorted(folder.glob("before-upgrade-*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
    return copy
