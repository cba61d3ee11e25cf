"""Sending messages from views and jobs to a Channels group of WebSockets."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

Message = dict[str, Any]

_held: ContextVar[list[tuple[str, Message]] | None] = ContextVar("held", default=None)


def send_to_group(group: str, message: Message) -> None:
    """Send from synchronous code. The message may be lost, so nothing may depend on it."""
    if (held := _held.get()) is not None:
        held.append((group, message))
    else:
        async_to_sync(_send)(group, message)


@asynccontextmanager
async def deferred_group_messages() -> AsyncIterator[None]:
    """Delay messages until the block ends, so that no response waits for a slow or dead Redis."""
    held: list[tuple[str, Message]] = []
    before = _held.set(held)
    try:
        yield
    finally:
        _held.reset(before)
        for group, message in held:
            await _send(group, message)


async def _send(group: str, message: Message) -> None:
    try:
        await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.error("Open pages could not be told of a change: %s", error)
