import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from xmas.backups import tables
from xmas.config.environment import SetupError

FORMAT = 1
MANIFEST = "xmas-backup.json"


def write(path: Path) -> None:
    """Write a backup. The file appears only once it is complete, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(handle, "wb") as file:
            with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
                _fill(archive)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read every table from one consistent snapshot, without blocking writers."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the lock that writers need
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _fill(archive: ZipFile) -> None:
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations)
    if not migrations:
        raise SetupError(
            f"There is no site to back up in {settings.DATA_DIR}. "
            "Give this command the XMAS_DATA_DIR and DATABASE_URL that the server has."
        )
    if set(migrations) - set(loader.graph.nodes):
        raise SetupError("The database was made by a newer Xmas. Back it up with that version.")
    made_at = timezone.now().isoformat()
    manifest = {"format": FORMAT, "made_at": made_at, "migrations": migrations}
    archive.writestr(MANIFEST, json.dumps(manifest))
    for key in sorted(settings.KEYS_DIR.glob("[!.]*")):
        archive.writestr(f"keys/{key.name}", key.read_bytes())
    for model in tables.models_at(loader, migrations):
        with archive.open(f"tables/{model._meta.db_table}.jsonl", "w", force_zip64=True) as entry:
            entry.writelines(tables.dump(model))
