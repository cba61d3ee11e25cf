"""A device's WebSocket. It identifies and rate-limits the sender, and forwards to the table."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from channels.exceptions import StopConsumer
from django.conf import settings
from django.db import DatabaseError

from games.core.sockets import Consumer, in_database
from games.rush.hosting import registry
from games.rush.hosting.socket_auth import Admitted, identify
from games.rush.live.wire import MAX_MESSAGE, Close, ToTable, Viewer

logger = logging.getLogger(__name__)

MESSAGES_PER_SECOND = 20
BURST = 60
MAX_UNSENT = 500  # frames

Message = dict[str, Any]


class Outbox:
    """The `ToClient` for a socket in this process. It queues, so the table never waits."""

    def __init__(self, send: Callable[[Message], Awaitable[None]]) -> None:
        self.frames: list[str] = []
        self.code: int | None = None
        self.posted = asyncio.Event()
        self.writer = asyncio.create_task(self._write(send))

    def send(self, frame: str) -> None:
        if len(self.frames) >= MAX_UNSENT:
            self.close(Close.RETRY)
        elif self.code is None:
            self.frames.append(frame)
            self.posted.set()

    def close(self, code: int) -> None:
        self.code = self.code or int(code)
        self.posted.set()

    async def _write(self, send: Callable[[Message], Awaitable[None]]) -> None:
        # Each server has its own exception for a socket that closed a moment ago.
        with suppress(Exception):
            while self.code is None or self.frames:
                if self.frames:
                    text, self.frames = "".join(self.frames), []
                    await send({"type": "websocket.send", "text": text})
                else:
                    self.posted.clear()
                    await self.posted.wait()
            await send({"type": "websocket.close", "code": self.code})


class RushConsumer(Consumer):
    line: ToTable | None = None
    credit: float = BURST
    heard_at = 0.0

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        """Replaces Channels' loop, which creates a task per message to watch the channel layer."""
        self.scope, self.base_send = scope, send
        self.loop, self.outbox = asyncio.get_running_loop(), Outbox(send)
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            self.outbox.writer.cancel()
            registry.this_process().auth.admitted.pop(self.outbox, None)
            self._disconnect()

    async def connect(self) -> None:
        await self.accept()
        try:
            await self._join()
        except DatabaseError as error:
            logger.error("A table could not be opened: %s", error)
            self.outbox.close(Close.TROUBLE)

    async def _join(self) -> None:
        slug, cookies = self.scope["url_route"]["kwargs"]["slug"], self.scope["cookies"]
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        end = query.get("seat", [""])[0]
        identity = await in_database(identify, slug, cookies, end)
        if identity is None:
            self.outbox.close(Close.RELOAD)
            return
        language, screen = query.get("language", [""])[0], "screen" in query
        if language not in dict(settings.LANGUAGES):
            language = settings.LANGUAGE_CODE
        # A big screen shows no hand, even when the host who opened it has a seat.
        who = Viewer(None if screen else identity.seat, identity.player_id, language, screen)
        tables = registry.this_process()
        tables.auth.admitted[self.outbox] = Admitted(slug, cookies, identity, self.loop.time(), end)
        self.line = await tables.connect(identity.game_id, self.outbox, who)

    async def websocket_receive(self, message: Message) -> None:
        text, now = message.get("text"), self.loop.time()
        self.credit = min(BURST, self.credit + (now - self.heard_at) * MESSAGES_PER_SECOND) - 1
        self.heard_at = now
        if text is None or len(text) > MAX_MESSAGE:
            self.outbox.close(Close.MALFORMED)
        elif self.credit < 0:
            self.outbox.close(Close.TOO_OFTEN)
        if self.outbox.code is not None:
            self._disconnect()
        elif self.line and text is not None:
            self.line.receive(text)

    async def websocket_disconnect(self, message: Message) -> None:
        raise StopConsumer

    def _disconnect(self) -> None:
        line, self.line = self.line, None
        if line:
            line.disconnect()
