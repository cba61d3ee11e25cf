"""Noticing that SQLite's files were deleted, moved or replaced under a running process.

SQLite goes on committing to a file that has lost its name, and all of that is gone at the next
start. So from then on every write fails, and nothing is confirmed.
"""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

logger = logging.getLogger(__name__)

_opened: dict[str, os.stat_result] = {}


@contextmanager
def watched() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    name = connection.settings_dict["NAME"]
    # While one connection is open, SQLite keeps the same write-ahead log.
    with closing(sqlite3.connect(name)) as holder:
        holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
        files = filter(os.path.exists, (name, f"{name}-wal"))  # some file systems allow no log
        _opened.update({path: os.stat(path) for path in files})
        connection_created.connect(_guard)
        try:
            yield
        finally:
            _opened.clear()


def are_lost() -> bool:
    for path, opened in _opened.items():
        try:
            same = os.path.samestat(os.stat(path), opened)
        except OSError:
            same = False
        if not same:
            _report(path)
            return True
    return False


@cache  # once for each file
def _report(path: str) -> None:
    logger.error(
        "%s was deleted, moved or replaced, so nothing can be stored. Move it back, or stop Xmas "
        "and run `xmas restore`.",
        path,
    )


def _guard(connection: BaseDatabaseWrapper, **kwargs: object) -> None:
    if _refuse_writes not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _refuse_writes)


def _refuse_writes(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    if not sql.startswith("SELECT") and are_lost():
        raise OperationalError("the database's files are gone")
    return execute(sql, *arguments)
