"""Everything that `xmas serve` and `xmas runserver` do."""

import gc
from importlib import import_module

from django.conf import settings
from django.core import checks

from xmas.config.environment import SetupError, require_extra
from xmas.running import banner, ports, upgrade


def prepare() -> None:
    for problem in checks.run_checks():  # this loads every view too, so no player waits for that
        if problem.is_serious() and not problem.is_silenced():
            raise SetupError(f"{problem.msg} {problem.hint or ''}".strip())
    if settings.REDIS_URL:
        _check_redis()
    if copy := upgrade.migrate():
        print(f"Upgraded the database. The old one is kept as {copy}", flush=True)


def _check_redis() -> None:
    import redis  # comes with the `cluster` extra

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise SetupError(f"Cannot use Redis ({error}). Start it, or correct REDIS_URL.") from None


def serve(host: str, port: int, lan: bool = False, server: str = "daphne") -> None:
    if server == "uvicorn":
        require_extra("uvicorn", "uvicorn", "--server uvicorn")
    host = ports.claim(host, port)
    settings.SERVED_URLS = banner.served_urls(host, port)
    prepare()
    runner = import_module(f"xmas.running.on_{server}")
    application = import_module("xmas.asgi").application
    gc.freeze()  # a full collection stops every table, and need not look at what start-up made
    runner.run(application, host, port, lambda: print(banner.banner(lan), flush=True))
