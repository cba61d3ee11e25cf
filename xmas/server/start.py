"""Everything that `xmas serve` and `xmas runserver` do."""

import gc
from importlib import import_module

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection

from xmas.config.environment import SetupError, require_extra, unknown_names
from xmas.server import banner, keys, ports, upgrade


def prepare() -> None:
    for problem in checks.run_checks():  # this loads every view too, so no player waits for that
        if problem.is_serious() and not problem.is_silenced():
            raise SetupError(f"{problem.msg} {problem.hint or ''}".strip())
    if settings.REDIS_URL:
        _check_redis()
    migrate()
    _check_keys()
    connection.close()  # this thread goes on to run the event loop, and never uses it again
    if unknown := unknown_names():
        print(f"Warning: Xmas has no setting {', '.join(unknown)}. Check the spelling.", flush=True)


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
    prepare()
    runner = import_module(f"xmas.server.on_{server}")
    application = import_module("xmas.asgi").application
    gc.freeze()  # a full collection pauses every table, so leave start-up objects out of it
    gc.set_threshold(10_000)  # at the default of 700, one request triggers several collections
    runner.run(application, host, port, lambda: print(banner.banner(lan), flush=True))
