"""Starting and stopping the background loop and the live tables, under either server."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from games.core.signals import server_stopping
from xmas.server import loop
from xmas.server.asgi import Receive, Send

logger = logging.getLogger(__name__)

GRACE_SECONDS = 20  # the wait at shutdown for open requests, and again for running jobs
PING_SECONDS = 5  # a socket that has been silent this long is pinged,
PONG_SECONDS = 10  # and dropped if no answer comes in this time


@asynccontextmanager
async def background_loop() -> AsyncIterator[None]:
    stop = asyncio.Event()
    running = asyncio.create_task(loop.run(stop))
    try:
        yield
    finally:
        stop.set()
        with suppress(TimeoutError):  # the job's lease will run out, and it will be run again
            await asyncio.wait_for(running, GRACE_SECONDS)


async def tell_live_tables() -> None:
    try:
        await asyncio.wait_for(server_stopping.asend(None), GRACE_SECONDS)
    except Exception:
        logger.exception("Could not tell the live tables that the server is stopping")


async def serve(receive: Receive, send: Send) -> None:
    """ASGI's lifespan events, which uvicorn sends and Daphne does not."""
    await receive()
    async with background_loop():
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await tell_live_tables()
    await send({"type": "lifespan.shutdown.complete"})
