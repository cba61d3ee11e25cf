"""Answering heavy requests in worker processes, each from a queue of bounded length.

A thread would not do: Python runs one thread at a time, so a busy one delays every live table.
The response comes back through a file, so a long download neither fills the memory nor keeps a
worker waiting for a slow connection.
"""

import asyncio
import json
import logging
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from django.conf import settings
from django.http import parse_cookie
from django.urls import Resolver404, resolve

from games.core.addresses import counted_address
from games.limits.heavy import QUEUE_FULL, Queue, queue_of
from games.players.visitors import COOKIE
from games.processes import Pool, PoolError
from xmas.server import database_files, heavy_worker, sizes
from xmas.server.asgi import Receive, Scope, Send, header
from xmas.server.page_handler import Head, PageHandler

logger = logging.getLogger(__name__)

WORKERS = 2  # for each queue
IDLE_SECONDS = 900  # then its workers stop, which frees their memory
POLL_SECONDS = 0.25
CHUNK = 64 * sizes.KB


class UnansweredError(Exception):
    """A worker gave no response that can be sent, and nothing has gone to the client yet."""


class Client(NamedTuple):
    address: str
    device: str  # its cookie, if any. Anyone can invent one, so the address has a limit too.

    @classmethod
    def of(cls, scope: Scope) -> "Client":
        address, _port = scope.get("client") or ("", 0)
        return cls(counted_address(address), parse_cookie(header(scope, b"cookie")).get(COOKIE, ""))


class Workers:
    """One queue's processes, and the requests that are running or waiting in it."""

    def __init__(self, queue: Queue) -> None:
        self.queue, self.pool = queue, Pool(WORKERS)
        self.threads = ThreadPoolExecutor(WORKERS, queue.name)
        self.jobs: dict[Future[None], Client] = {}
        self.closing: asyncio.TimerHandle | None = None

    def has_place_for(self, client: Client) -> bool:
        self.jobs = {job: whose for job, whose in self.jobs.items() if not job.done()}
        neighbours = [each for each in self.jobs.values() if each.address == client.address]
        return (
            len(self.jobs) < self.queue.places
            and len(neighbours) < self.queue.per_address
            and not (client.device and neighbours.count(client) >= self.queue.per_device)
        )

    def submit(self, scope: Scope, folder: Path) -> asyncio.Future[None]:
        job = self.threads.submit(self._run, scope, folder)
        self.jobs[job] = Client.of(scope)
        future = asyncio.wrap_future(job)
        future.add_done_callback(self._close_when_idle)
        return future

    def _run(self, scope: Scope, folder: Path) -> None:
        # A new worker would make the data folder again, with a new secret key.
        if not database_files.are_lost():
            arguments = (scope, folder, settings.SERVED_URLS)
            self.pool.run(heavy_worker.answer, arguments, self.queue.seconds)

    def _close_when_idle(self, job: asyncio.Future[None]) -> None:
        if self.closing:
            self.closing.cancel()
        self.closing = job.get_loop().call_later(IDLE_SECONDS, self.pool.close)


class HeavyPageHandler(PageHandler):
    """A page handler that passes on the requests for views marked with `games.limits.heavy`."""

    def __init__(self) -> None:
        super().__init__()
        self.workers: dict[Queue, Workers] = {}

    async def respond(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        if (queue := _queue_for(scope)) is None:
            return await super().respond(scope, body, receive, send)
        if queue not in self.workers:
            self.workers[queue] = Workers(queue)
        workers = self.workers[queue]
        if workers.has_place_for(Client.of(scope)):
            try:
                return await _ask_worker(workers, scope, body, receive, send)
            except UnansweredError:
                body.seek(0)
        # This gives the busy page, unless the middleware first finds that the database is lost.
        return await super().respond({**scope, QUEUE_FULL: True}, body, receive, send)


async def _ask_worker(
    workers: Workers, scope: Scope, body: IO[bytes], receive: Receive, send: Send
) -> None:
    with TemporaryDirectory(prefix="xmas-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / heavy_worker.REQUEST).write_bytes(body.read())
        (folder / heavy_worker.RESPONSE).touch()
        job = workers.submit(scope, folder)
        sending = asyncio.create_task(_pass_on(folder / heavy_worker.RESPONSE, job, send))
        tasks = (sending, asyncio.ensure_future(receive()))  # all that can come is a disconnect
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            for each in (job, *tasks):
                each.cancel()


def _queue_for(scope: Scope) -> Queue | None:
    if sizes.is_too_big(scope["path"], sizes.declared_length(header(scope, b"content-length"))):
        return None
    try:
        return queue_of(resolve(scope["path"]).func, scope["method"])
    except Resolver404:
        return None


async def _pass_on(path: Path, job: asyncio.Future[None], send: Send) -> None:
    """Send the response as fast as the worker writes it and the client reads it."""
    with path.open("rb") as file:

        async def read() -> bytes:
            """The next bytes, or none at the end. Raises PoolError if the worker has failed."""
            while not (data := file.read(CHUNK)) and not job.done():
                await asyncio.wait([job], timeout=POLL_SECONDS)
            if not data:
                job.result()
            return data

        first = b""
        try:
            while b"\n" not in first and (data := await read()):
                first += data
        except PoolError:
            logger.exception("A worker did not answer a heavy request.")
        line, has_head, data = first.partition(b"\n")
        # A worker does not watch the database's files, so it may have written to a deleted one.
        if not has_head or database_files.are_lost():
            raise UnansweredError
        await send(Head(*json.loads(line)).message)
        data = data or await read()
        while data:
            await send({"type": "http.response.body", "body": data, "more_body": True})
            await asyncio.sleep(0)  # `send` need not give live tables a turn
            data = await read()
        await send({"type": "http.response.body"})
