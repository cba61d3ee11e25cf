"""Locks among a site's processes. The database holds them, and frees them if a process dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from zlib import crc32

from django.conf import settings
from django.db import connection

LOCK = 0x786D6173  # sets our advisory locks apart from other programs'


class LockedError(Exception):
    """Another process kept the lock for longer than this one would wait."""


def held(name: str, seconds: int, shared: bool = False) -> AbstractContextManager[None]:
    """Hold the lock alone or, if `shared`, with any others that also share it."""
    hold = _on_postgresql if connection.vendor == "postgresql" else _on_sqlite
    return hold(name, seconds, shared)


@contextmanager
def _on_postgresql(name: str, seconds: int, shared: bool) -> Iterator[None]:
    import psycopg  # comes with the `cluster` extra

    # A transaction's lock, because a pooler such as PgBouncer would keep a session's for ever.
    function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
    with closing(psycopg.connect(**connection.get_connection_params())) as holder:
        holder.execute(f"SET LOCAL lock_timeout = '{seconds}s'")
        try:
            holder.execute(f"SELECT {function}({LOCK}, {crc32(name.encode()) >> 1})")
        except psycopg.errors.LockNotAvailable:
            raise LockedError from None
        yield


@contextmanager
def _on_sqlite(name: str, seconds: int, shared: bool) -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / f"{name}.lock", timeout=seconds)) as holder:
        try:
            holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockedError from None
            raise
        yield
