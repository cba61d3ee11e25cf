"""The limits that Daphne lacks: on request bodies, and on clients that flood or stop reading."""

import asyncio
import time
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from xmas.server import sizes

LINGER_SECONDS = 2


class Request(WebRequest):  # type: ignore[misc]
    received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse every form and upload on the event loop, and the result is unused.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self.has_room = asyncio.Event()  # cleared while the client is behind with a long response
        self.has_room.set()

    def handle_reply(self, message: dict[str, Any]) -> None:
        is_partial = message.get("more_body", False)
        if self.channel and is_partial and not self.producer:
            self.registerProducer(self, streaming=True)
        elif self.channel and self.producer and not is_partial:
            self.unregisterProducer()
        super().handle_reply(message)

    def pauseProducing(self) -> None:  # noqa: N802
        self.has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.has_room.set()

    stopProducing = resumeProducing  # noqa: N815

    def handle_exception(self, exception: Exception) -> None:
        if self.startedWriting:  # the client must see that its download is incomplete
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802 - Twisted's names, throughout
        self.received += len(data)
        if not self.channel.refuses(self.received):
            super().handleContentChunk(data)

    def __repr__(self) -> str:
        return "<request>"  # Daphne logs this, and the URL may contain a secret


class Channel(HTTPChannel):  # type: ignore[misc]
    """Stops reading a request body as soon as it is too big.

    Daphne normally reads a whole body before Django sees it. An oversized request is passed on at
    once, with its Content-Length set, so that Django refuses it.
    """

    requestFactory = Request  # noqa: N815
    refused = False

    def refuses(self, length: int) -> bool:
        path = unquote(self._path.partition(b"?")[0]) if length > sizes.BODY else ""
        if not self.refused and sizes.is_too_big(path, length):
            self.refused = True
            request = self.requests[-1]
            request.requestHeaders.setRawHeaders(b"content-length", [b"%d" % length])
            request.responseHeaders.setRawHeaders(b"connection", [b"close"])
            self.persistent = False
            self.factory.reactor.callLater(0, self._pass_on)
        return self.refused

    def _pass_on(self) -> None:
        if self.transport.connected:
            super().allContentReceived()

    def allHeadersReceived(self) -> None:  # noqa: N802
        if self.refuses(self.length or 0):
            self.requests[-1].gotLength(0)
        else:
            super().allHeadersReceived()

    def allContentReceived(self) -> None:  # noqa: N802
        if not self.refused:
            super().allContentReceived()

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self.refused:
            super().dataReceived(data)

    def loseConnection(self) -> None:  # noqa: N802
        if self.refused:  # closing while the client still sends would lose the response
            self.factory.reactor.callLater(LINGER_SECONDS, self.transport.abortConnection)
        else:
            super().loseConnection()


class Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> Channel:  # noqa: N802
        channel = Channel()
        channel.factory = self
        channel.timeOut = self.timeOut
        return channel

    def log(self, request: object) -> None:
        """Keep no access log, because URLs contain secrets."""


class Socket(WebSocketProtocol):  # type: ignore[misc]
    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        if self.application_queue.qsize() < sizes.SOCKET_UNREAD_MESSAGES:
            super().onMessage(payload, is_binary)
        else:
            self.dropConnection(abort=True)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        if self.state not in (self.STATE_OPEN, self.STATE_CONNECTING):
            return  # sending to a closing socket would raise an error in the sender
        # The limit is meant for what comes in, but would be applied to our frames as well.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = sizes.SOCKET_MESSAGE
        wire = self.transport
        if len(wire.dataBuffer) - wire.offset + wire._tempDataLen > sizes.SOCKET_UNSENT:
            self.dropConnection(abort=True)

    def check_timeouts(self) -> None:
        if self.autoPingPending:  # a second ping would make a slow answer to the first look wrong
            self.last_ping = time.time()
        super().check_timeouts()

    def __repr__(self) -> str:
        return "<socket>"
