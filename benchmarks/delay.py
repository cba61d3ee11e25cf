"""A TCP proxy on loopback that stands for one player's slow, uneven connection."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from threading import Thread
from time import monotonic

LOOPBACK = "127.0.0.1"


class DelayProxy:
    def __init__(self, port: int, round_trip_ms: float, jitter_ms: float, random: Random) -> None:
        self.port, self.random = port, random
        self.one_way, self.jitter = round_trip_ms / 2000, jitter_ms / 2000
        self.uploads: list[tuple[float, float]] = []  # when each was sent, and when it arrived

    async def start(self) -> "DelayProxy":
        self.listener = await asyncio.start_server(self._serve, LOOPBACK, 0)
        self.url = f"http://{LOOPBACK}:{self.listener.sockets[0].getsockname()[1]}"
        return self

    def stop(self) -> None:
        self.listener.close()

    async def arrival_of_first_sent_after(self, moment: float) -> float:
        async with asyncio.timeout(10):
            while not (found := [arrived for sent, arrived in self.uploads if sent >= moment]):
                await asyncio.sleep(0.02)
        return found[0]

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self.port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._carry(reader, far_writer, self.uploads), self._carry(far_reader, writer, [])
            )

    async def _carry(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        log: list[tuple[float, float]],
    ) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            """In order, as TCP does."""
            while True:
                sent_at, data = await on_the_way.get()
                delay = self.one_way + self.random.uniform(-self.jitter, self.jitter)
                await asyncio.sleep(sent_at + delay - monotonic())
                if not data:
                    return
                writer.write(data)
                log.append((sent_at, monotonic()))

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                on_the_way.put_nowait((monotonic(), data))
        on_the_way.put_nowait((monotonic(), b""))
        await delivering
        writer.close()


@contextmanager
def proxy_in_thread(port: int, round_trip_ms: float) -> Iterator[str]:
    """The URL of an even, slow line to `port`, for code that has no event loop of its own."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    starting = DelayProxy(port, round_trip_ms, 0, Random(0)).start()
    proxy = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield proxy.url
    finally:
        loop.call_soon_threadsafe(proxy.stop)
