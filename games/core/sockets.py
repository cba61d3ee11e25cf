"""The base class and database threads for the site's WebSocket consumers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer

P = ParamSpec("P")
T = TypeVar("T")

# Channels gives all consumers one thread, on which one slow query would stall every socket.
_threads = ThreadPoolExecutor(4, "socket-database")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    run = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)
    result: T = await run(*args, **kwargs)
    return result


class Consumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def dispatch(self, message: dict[str, Any]) -> None:
        """Dispatch without Channels' connection clean-up, which waits for its shared thread."""
        await getattr(self, get_handler_name(message))(message)
