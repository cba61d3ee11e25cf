"""What every WebSocket consumer shares."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# Channels gives all consumers one thread, on which one slow query would stall every socket.
_threads = ThreadPoolExecutor(4, "socket-database")

# Set while a page is being made: the loop that this server's sockets run on.
sockets_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("sockets", default=None)


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    run = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)
    result: T = await run(*args, **kwargs)
    return result


def tell_group(group: str, message: dict[str, Any]) -> None:
    """From a thread. A page does not wait for this, since Redis may be slow or down."""
    if loop := sockets_loop.get():
        Context().run(asyncio.run_coroutine_threadsafe, _send_to(group, message), loop)
    else:
        async_to_sync(_send_to)(group, message)


async def _send_to(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.error("Open pages could not be told of a change: %s", error)


class Consumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def dispatch(self, message: dict[str, Any]) -> None:
        """Skip the visit to the shared thread that Channels makes before every message."""
        await getattr(self, get_handler_name(message))(message)
