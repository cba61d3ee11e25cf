"""Answering heavy requests in worker processes, each from a queue of bounded length.

A thread would not do: Python runs one thread at a time, so a busy one delays every live table.
The response comes back through a file, so a long download neither fills the memory nor keeps a
worker waiting for a slow connection.
"""

import asyncio
import json
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.urls import Resolver404, resolve

from games.limits.heavy import QUEUE_FULL, Queue, queue_of
from games.processes import Pool
from xmas.server import heavy_worker, sizes
from xmas.server.asgi import Receive, Scope, Send, header
from xmas.server.page_handler import Head, PageHandler

WORKERS = 2  # for each queue
IDLE_SECONDS = 900  # then its workers stop, which frees their memory
POLL_SECONDS = 0.25
CHUNK = 64 * sizes.KB


class Workers:
    """One queue's processes, and the requests that are running or waiting in it."""

    def __init__(self, queue: Queue) -> None:
        self.queue, self.pool = queue, Pool(WORKERS)
        self.threads = ThreadPoolExecutor(WORKERS, queue.name)
        self.jobs: list[Future[None]] = []
        self.closing: asyncio.TimerHandle | None = None

    def is_full(self) -> bool:
        self.jobs = [job for job in self.jobs if not job.done()]
        return len(self.jobs) >= self.queue.places

    def submit(self, scope: Scope, folder: Path) -> asyncio.Future[None]:
        arguments = (scope, folder, settings.SERVED_URLS)
        job = self.threads.submit(self.pool.run, heavy_worker.answer, arguments, self.queue.seconds)
        self.jobs.append(job)
        future = asyncio.wrap_future(job)
        future.add_done_callback(self._close_when_idle)
        return future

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
        if self.workers[queue].is_full():
            return await super().respond({**scope, QUEUE_FULL: True}, body, receive, send)
        with TemporaryDirectory(prefix="xmas-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / heavy_worker.REQUEST).write_bytes(body.read())
            (folder / heavy_worker.RESPONSE).touch()
            job = self.workers[queue].submit(scope, folder)
            sending = asyncio.create_task(_pass_on(folder / heavy_worker.RESPONSE, job, send))
            tasks = (sending, asyncio.ensure_future(receive()))  # all that can come is a disconnect
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                if sending.done():
                    sending.result()
            finally:
                for each in (job, *tasks):
                    each.cancel()
        return None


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
        while b"\n" not in first and (data := await read()):
            first += data
        line, _, data = first.partition(b"\n")
        await send(Head(*json.loads(line)).message)
        data = data or await read()
        while data:
            await send({"type": "http.response.body", "body": data, "more_body": True})
            await asyncio.sleep(0)  # `send` need not give live tables a turn
            data = await read()
        await send({"type": "http.response.body"})
