"""Tables of six real sockets that each pass twice a second, and page views alongside."""
# mypy: allow-untyped-calls

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from random import Random
from time import monotonic
from typing import Any

import aiohttp

from harness.rush_client import RushClient, start_passing

SEATS = 6
PASS_SECONDS = 0.5
VIEW_SECONDS = 0.1


@dataclass
class Counts:
    passes: int = 0
    answers_ms: list[float] = field(default_factory=list)
    views: int = 0
    failures: int = 0  # a page that was not 200, or a socket that closed


class Player(RushClient):
    keeps_frames = False
    counts: Counts | None = None  # where the pass that is on its way was counted
    sent_at = 0.0

    def read(self, frame: str) -> Any:
        if self.counts and 'id="turn"' in frame:
            self.counts.answers_ms.append((monotonic() - self.sent_at) * 1000)
            self.counts = None
        return super().read(frame)


class Load:
    def __init__(self, url: str, tables: list[Any], bare: bool) -> None:
        self.url, self.tables, self.bare = url, tables, bare
        self.counts, self.random, self.viewing = Counts(), Random(1), True

    async def measure(self, seconds: float) -> Counts:
        counts = self.counts = Counts()
        await asyncio.sleep(seconds)
        self.counts = Counts()
        return counts

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Load"]:
        tables = [await self._seat(table) for table in self.tables]
        if not self.bare:
            await asyncio.gather(*map(start_passing, tables))
        players = [player for table in tables for player in table]
        async with aiohttp.ClientSession(self.url, cookie_jar=aiohttp.DummyCookieJar()) as web:
            async with asyncio.TaskGroup() as group:
                jobs = [self._view_pages(web, group), *map(self._play, players)]
                tasks = [group.create_task(job) for job in jobs]
                await asyncio.sleep(3)  # caches fill
                yield self
                for task in tasks:
                    task.cancel()
            await asyncio.gather(*(player.close() for player in players))

    async def _seat(self, table: Any) -> list[Player]:
        route = "bare" if self.bare else "rush"
        players = [Player(self.url, table["slug"], token, route=route) for token in table["tokens"]]
        await asyncio.gather(*(each.open() if self.bare else each.join() for each in players))
        return players

    async def _play(self, player: Player) -> None:
        """Nobody grabs, so that the passing never lets up."""
        began = monotonic() + self.random.uniform(0, PASS_SECONDS)
        for beat in count():
            await asyncio.sleep(began + beat * PASS_SECONDS - monotonic())
            if player.closed:
                self.counts.failures += 1
            elif self.bare:
                self.counts.passes += 1
                await player.tap("pass", deal=1, turn=beat, slot=0)
            elif player.can_pass and not player.counts:
                self.counts.passes += 1
                player.counts, player.sent_at = self.counts, monotonic()
                await player.tap("pass", **player.passing(self.random.randrange(4)))

    async def _view_pages(self, web: aiohttp.ClientSession, group: asyncio.TaskGroup) -> None:
        async def view(path: str, token: str) -> None:
            async with web.get(path, headers={"Cookie": f"xmas_device={token}"}) as page:
                await page.read()
            self.counts.views += 1
            self.counts.failures += page.status != 200

        began = monotonic()
        for beat in count():
            await asyncio.sleep(began + beat * VIEW_SECONDS - monotonic())
            table = self.random.choice(self.tables)
            if self.viewing:
                path = "/" if beat % 2 else f"/g/{table['slug']}/"
                group.create_task(view(path, self.random.choice(table["tokens"])))
