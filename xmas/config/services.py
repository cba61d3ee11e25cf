"""Django's settings for the database and the channel layer."""

from importlib import import_module
from pathlib import Path
from typing import Any

import dj_database_url

from xmas.config import environment
from xmas.config.environment import SetupError

# Every thread that can use the database at once: pages, sockets and the loop, with some to spare.
POOL_SIZE = 28


def database(data_dir: Path) -> dict[str, Any]:
    example = "postgres://user:password@host/name"
    schemes = ("postgres", "postgresql")
    if not (url := environment.url("DATABASE_URL", schemes, example, needs_host=False)):
        return _sqlite(data_dir / "xmas.sqlite3")
    environment.require_extra("cluster", "psycopg_pool", "DATABASE_URL")
    parsed: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    if not parsed["NAME"]:
        raise SetupError(f"DATABASE_URL must end in the database's name, like {example}.")
    pool = {"min_size": 2, "max_size": POOL_SIZE, "timeout": 10}
    # Row locks are followed by fresh reads, and nothing retries a serialization failure. So this
    # must not be left to the server's default.
    isolation = import_module("psycopg").IsolationLevel.READ_COMMITTED
    ours = {"pool": pool, "connect_timeout": 5, "isolation_level": isolation}
    parsed["OPTIONS"] = {**ours, **parsed.get("OPTIONS", {})}
    return parsed


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        # Stock ASGI starts a thread for each request, and so would leak kept connections.
        # xmas.server.page_handler has a fixed set of threads.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A transaction that reads and then writes would otherwise fail instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def channel_layer(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        return {"BACKEND": "xmas.server.layer.MemoryLayer"}
    environment.require_extra("cluster", "channels_redis", "REDIS_URL")
    # The other Redis layer times out when idle, and both stop at 100 connections by default.
    host = {
        "address": redis_url,
        "socket_timeout": 15,
        "socket_connect_timeout": 3,
        "max_connections": 1000,
    }
    # Redis publishes across all its numbered databases, so two sites would hear each other's games.
    try:
        number = import_module("redis.connection").parse_url(redis_url).get("db", 0)
    except ValueError as error:
        raise SetupError(f"REDIS_URL must have only options that Redis knows ({error}).") from None
    config = {"hosts": [host], "prefix": f"xmas{number}."}
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": config}
