"""An ASGI handler that runs each Django request wholly in one thread of a fixed pool.

Django's own ASGI handler starts a thread and a database connection for every request, and hops to
that thread and back twice for each middleware. All of that is time taken from live tables.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBadRequest, HttpResponseBase
from django.utils import timezone, translation

from games.core.groups import deferred_group_messages
from xmas.server import sizes
from xmas.server.asgi import Receive, Scope, Send, header

THREADS = 12


class Head(NamedTuple):
    status: int
    headers: list[tuple[str, str]]

    @property
    def message(self) -> dict[str, Any]:
        headers = [(name.encode(), value.encode("latin-1")) for name, value in self.headers]
        return {"type": "http.response.start", "status": self.status, "headers": headers}


class PageHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, "page")
        self._make = sync_to_async(self._make_page, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with deferred_group_messages():
            await self._answer(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            length = await _read_body(scope, receive, body)
            if length is not None:
                await self.respond(_with_length(scope, length), body, receive, send)

    async def respond(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        head, content = await self._make(scope, body)
        await send(head.message)
        await send({"type": "http.response.body", "body": content})

    def _make_page(self, scope: Scope, body: IO[bytes]) -> tuple[Head, bytes]:
        with self.response_to(scope, body) as (head, chunks):
            return head, b"".join(chunks)

    @contextmanager
    def response_to(self, scope: Scope, body: IO[bytes]) -> Iterator[tuple[Head, Iterable[bytes]]]:
        signals.request_started.send(sender=type(self), scope=scope)
        response: HttpResponseBase
        try:
            request = ASGIRequest(scope, body)
        except (ValueError, LookupError):  # a query or a character set that cannot be decoded
            response = HttpResponseBadRequest()
        else:
            response = self.get_response(request)
        try:
            cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
            yield Head(response.status_code, [*response.items(), *cookies]), response
        finally:
            response.close()  # sends `request_finished`, which hands back a pooled connection
            translation.deactivate()
            timezone.deactivate()


async def _read_body(scope: Scope, receive: Receive, body: IO[bytes]) -> int | None:
    """Read the body, stopping if it is too big. Returns its length, or None if the client left."""
    declared = sizes.declared_length(header(scope, b"content-length"))
    if sizes.is_too_big(scope["path"], declared):
        return declared
    length, more = 0, True
    while more and not sizes.is_too_big(scope["path"], length):
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        length += body.write(message.get("body", b""))
        more = message.get("more_body", False)
    body.seek(0)
    return length


def _with_length(scope: Scope, length: int) -> Scope:
    """Set Content-Length to the measured length, since a chunked body declares none."""
    if not length:
        return scope
    others = [each for each in scope["headers"] if each[0] != b"content-length"]
    return {**scope, "headers": [*others, (b"content-length", str(length).encode())]}
