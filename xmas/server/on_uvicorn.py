"""The site on uvicorn, with the same limits as on Daphne."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState

from xmas.server import lifespan, ports, sizes, stop_signals
from xmas.server.asgi import App


class Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(sizes.SOCKET_UNSENT)

    def data_received(self, data: bytes) -> None:
        try:
            super().data_received(data)
        except InvalidState:  # it tried to refuse a bad message on a socket that was closing
            self.transport.abort()

    def pause_writing(self) -> None:
        self.transport.abort()  # waiting for one reader would hold up their whole table

    async def send(self, message: Any) -> None:
        """Ignore a write to a closed socket, as on Daphne, instead of raising in the sender."""
        if not (self.close_sent or self.transport.is_closing()):
            await super().send(message)


class GentleServer(uvicorn.Server):
    ready: Callable[[], None]

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again at the end, and so exit as if it had failed."""
        self.stop = stop_signals.stop_requested(asyncio.get_running_loop())
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.ready()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self.stop.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in self.servers:
            listener.close()
        await lifespan.tell_live_tables()  # the lifespan event comes only once sockets are closed
        await super().shutdown(sockets)


def _is_our_fault(record: logging.LogRecord) -> bool:
    return "Invalid UTF-8 sequence" not in str(record.msg)


def run(application: App, host: str, port: int, ready: Callable[[], None]) -> None:
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
    config = uvicorn.Config(
        application,
        host=host,
        port=port,
        backlog=ports.BACKLOG,
        interface="asgi3",
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # xmas.server.peers does this
        server_header=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=lifespan.GRACE_SECONDS,
        ws=Socket,
        ws_max_size=sizes.SOCKET_MESSAGE,
        ws_per_message_deflate=False,
        ws_ping_interval=lifespan.PING_SECONDS,
        ws_ping_timeout=lifespan.PONG_SECONDS,
    )
    server = GentleServer(config)
    server.ready = ready
    server.run()
