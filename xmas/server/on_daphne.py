"""Running the site on Daphne, adding the background loop and a graceful shutdown."""

from xmas.server.reactor import event_loop, reactor  # isort: skip

import asyncio
from collections.abc import Callable
from typing import Any

from daphne.server import Server
from twisted.internet.error import CannotListenError

from xmas.server import lifespan, ports, sizes, stop_signals
from xmas.server.asgi import App
from xmas.server.daphne_limits import Factory, Request, Socket

RESTARTING = 1012  # a close code after which browsers and htmx connect again
GOODBYE_SECONDS = 2
# How long a client has to answer a close. Autobahn's timer can fire a whole second early, so its
# default of 1 can drop a socket before the close code is sent.
CLOSE_SECONDS = 3


class GentleServer(Server):  # type: ignore[misc]
    def __init__(self, application: App, host: str, port: int, ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["unused"],
            signal_handlers=False,
            ready_callable=self._listen,
            request_buffer_size=64 * sizes.KB,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=sizes.SOCKET_MESSAGE,
            websocket_max_frame_size=sizes.SOCKET_MESSAGE,
            ping_interval=lifespan.PING_SECONDS,
            ping_timeout=lifespan.PONG_SECONDS,
            server_name="xmas",
        )
        self.endpoints: list[str] = []  # Daphne would only log a port that is in use
        self.host, self.port, self.ready = host, port, ready

    def _listen(self) -> None:
        self.ws_factory.protocol = Socket
        # Every call resets `allowNullOrigin`, which Daphne sets so that the site judges origins.
        self.ws_factory.setProtocolOptions(
            closeHandshakeTimeout=CLOSE_SECONDS, allowNullOrigin=True
        )
        stop = stop_signals.stop_requested(event_loop)
        try:
            listener = reactor.listenTCP(self.port, Factory(self), ports.BACKLOG, self.host)
        except CannotListenError as error:
            raise ports.cannot_listen(self.host, self.port, error.socketError) from None
        self.life = event_loop.create_task(self._run_until_stopped(listener, stop))
        self.ready()

    async def _run_until_stopped(self, listener: Any, stop: asyncio.Event) -> None:
        try:
            async with lifespan.background_loop():
                await stop.wait()
                listener.stopListening()
                await lifespan.tell_live_tables()
                await _until(self._requests_are_done, lifespan.GRACE_SECONDS)
                for socket in self._open(Socket):
                    if socket.state == socket.STATE_OPEN:
                        socket.sendCloseFrame(code=RESTARTING)
                await _until(self._consumers_are_done, GOODBYE_SECONDS)
                await _until(lambda: not reactor.getWriters(), GOODBYE_SECONDS)
        finally:
            reactor.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.has_room.wait()

    def _open(self, kind: type) -> list[Any]:
        connections = self.connections.items()
        return [c for c, state in connections if type(c) is kind and "disconnected" not in state]

    def _applications(self) -> list[asyncio.Future[None]]:
        found = (state.get("application_instance") for state in self.connections.values())
        return [application for application in found if application and not application.done()]

    def _requests_are_done(self) -> bool:
        requests = [request for request in self._open(Request) if request.channel]
        for request in requests:
            request.channel.persistent = False
        return not requests

    def _consumers_are_done(self) -> bool:
        return not self._applications()

    def kill_all_applications(self) -> None:
        for application in self._applications():
            application.cancel()


async def _until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = event_loop.time() + seconds
    while not condition() and event_loop.time() < deadline:
        await asyncio.sleep(0.02)


def run(application: App, host: str, port: int, ready: Callable[[], None]) -> None:
    server = GentleServer(application, host, port, ready)
    server.run()
    server.life.result()
