"""GET /healthz: whether the database, the channel layer and the background loop work."""

import asyncio
import json
from collections.abc import Awaitable

from channels.layers import get_channel_layer

from games.core.sockets import in_database
from games.jobs import pulse
from xmas.server import database_files
from xmas.server.asgi import Receive, Scope, Send, respond

PATIENCE_SECONDS = 3


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    beating, layer = await asyncio.gather(_outcome(in_database(_is_beating)), _outcome(echo()))
    parts = {"database": beating is not None, "channel_layer": bool(layer), "loop": bool(beating)}
    body = json.dumps(parts).encode()
    headers = {
        "content-type": "application/json",
        "content-length": str(len(body)),
        "cache-control": "no-store",
    }
    await respond(send, 200 if all(parts.values()) else 503, headers, body)


def _is_beating() -> bool | None:
    return None if database_files.are_lost() else pulse.is_beating()


async def _outcome(probe: Awaitable[bool | None]) -> bool | None:
    try:
        return await asyncio.wait_for(probe, PATIENCE_SECONDS)
    except Exception:  # whatever went wrong, the part is not working
        return None


async def echo() -> bool:
    layer = get_channel_layer()
    channel = await layer.new_channel()
    await layer.send(channel, {"type": "echo"})
    await layer.receive(channel)
    # The Redis layer forgets a channel only when a wait on it is cancelled.
    waiting = asyncio.ensure_future(layer.receive(channel))
    await asyncio.sleep(0)
    waiting.cancel()
    await asyncio.wait([waiting])
    return True
