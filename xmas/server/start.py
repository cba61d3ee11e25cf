"""Everything that `xmas serve` and `xmas runserver` do."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection

from xmas.config.environment import SetupError, require_extra, unknown_names
from xmas.server import banner, database_files, keys, locks, open_files, ports, upgrade

RESTART_SECONDS = 2  # the wait for a server that has closed its port, but not yet ended


def prepare() -> None:
    _check_settings()
    _prepare_database()


def _check_settings() -> None:
    for problem in checks.run_checks():  # this loads every view too, so no player waits for that
        if problem.is_silenced():
            continue
        words = f"{problem.msg} {problem.hint or ''}".strip()
        if problem.is_serious():
            raise SetupError(words)
        _warn(words)
    if settings.REDIS_URL:
        _check_redis()
    upgrade.check_database()


def _prepare_database() -> None:
    migrate()
    _check_keys()
    for words in upgrade.database_warnings():
        _warn(words)
    connection.close()  # this thread goes on to run the event loop, and never uses it again
    if unknown := unknown_names():
        _warn(f"Xmas has no setting {', '.join(unknown)}. Check the spelling.")


def _warn(words: str) -> None:
    print(f"Warning: {words}", flush=True)


def _check_keys() -> None:
    try:
        keys.register()
        if keys.are_foreign():
            print(keys.warning(), flush=True)
    except DatabaseError as error:
        raise upgrade.database_trouble(error) from None


def migrate() -> None:
    if copy := upgrade.migrate():
        print(f"Upgraded the database. The old one is kept as {copy}", flush=True)


def _check_redis() -> None:
    import redis  # comes with the `cluster` extra

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:  # TypeError: an unknown ?option
        raise SetupError(f"Cannot use Redis ({error}). Start it, or correct REDIS_URL.") from None


def serve(host: str, port: int, lan: bool = False, server: str = "daphne") -> None:
    if server == "uvicorn":
        require_extra("uvicorn", "uvicorn", "--server uvicorn")
    host = ports.claim(host, port)
    settings.SERVED_URLS = banner.served_urls(host, port)
    open_files.raise_limit()
    _check_settings()
    with _as_a_server():
        _prepare_database()
        runner = import_module(f"xmas.server.on_{server}")
        application = import_module("xmas.asgi").application
        gc.freeze()  # a full collection pauses every table, so leave start-up objects out of it
        gc.set_threshold(10_000)  # at the default of 700, one request triggers several collections
        with database_files.watched():
            runner.run(application, host, port, lambda: print(banner.banner(lan), flush=True))


@contextmanager
def _as_a_server() -> Iterator[None]:
    """Without Redis a server assumes that every live table is its own, so it must be alone."""
    try:
        with locks.held("serve", RESTART_SECONDS, shared=bool(settings.REDIS_URL)):
            yield
    except locks.LockedError:
        raise SetupError(
            "Another `xmas serve` is using this site's data. Stop it, give this one its own "
            "XMAS_DATA_DIR and database, or give both the same REDIS_URL."
        ) from None
