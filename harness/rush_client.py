"""A player of Christmas Rush on a real socket, for tests and benchmarks."""

import asyncio
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from harness.rush_page import RushPage

FOUR_AT_ONCE = "four-5487"  # a seed whose first deal gives seat 0 four of a kind


def make_tables(server, tables=1, seats=3, **fields):
    """Started games, each with its slug, its seats' tokens in order, and its host's seat."""
    return server.run(f"""
        from django.db import transaction
        result = []
        with transaction.atomic():
            for table in range({tables}):
                game = make_game("rush", [f"Player {{n}}" for n in range({seats})], **{fields!r})
                players = [seat.player for seat in game.seats.all()]
                tokens, host = list(map(token_for, players)), players.index(game.host)
                result.append({{"slug": game.slug, "tokens": tokens, "host": host}})
    """)


def stored_moves(server, slug):
    return server.run(f"""
        from games.tables.models import Game
        from games.tables.store import record_of
        record = record_of(Game.objects.get(slug={slug!r}))
        record.end()
        result = record.moves
    """)


class RushClient(RushPage):
    pong_delay = 0.0
    keeps_frames = True

    def __init__(self, url, slug, token=None, query="", route="rush"):
        super().__init__()
        self.url = f"{url.replace('http', 'ws', 1)}/ws/{route}/{slug}/?{query}"
        self.headers = {"Cookie": f"xmas_device={token}"} if token else {}
        self.frames, self.pongs, self.closed = [], 0, None
        self.changed = asyncio.Event()
        self.tasks = set()

    async def open(self):
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 60}
        self.phase = self.closed = None
        self.pongs, self.opened_at = 0, asyncio.get_running_loop().time()
        self.socket = await connect(self.url, additional_headers=self.headers, **options)
        self.reader = self.spawn(self._read())
        return self

    async def join(self):
        """Connect, and like a page try again until the table answers."""
        async with asyncio.timeout(60):
            while True:
                await self.open()
                await self.until(lambda: self.closed or (self.pongs and self.phase))
                if not self.closed:
                    return self
                await asyncio.sleep(0.3)

    def spawn(self, job):
        task = asyncio.create_task(job)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                if self.keeps_frames:
                    self.frames.append(frame)
                for word in self.read(frame):
                    self.spawn(self._pong(word))
                self.changed.set()
        self.closed = self.socket.close_code or 1006
        self.changed.set()

    async def _pong(self, word):
        await asyncio.sleep(self.pong_delay)
        await self.tap("pong", say=word)
        self.pongs += 1
        self.changed.set()

    async def tap(self, do, **fields):
        with suppress(ConnectionClosed):
            await self.socket.send(self.message(do, **fields))

    async def until(self, condition, seconds=60):
        async with asyncio.timeout(seconds):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    async def reaches(self, phase):
        await self.until(lambda: self.phase == phase or self.closed)
        assert self.phase == phase, f"closed with {self.closed} in {self.phase}"

    async def pass_card(self):
        """Pass, and wait to be told that it happened."""
        await self.until(lambda: self.can_pass)
        turn = self.turn
        await self.tap("pass", **self.passing())
        await self.until(lambda: self.turn > turn)

    async def close(self):
        await self.socket.close()
        for task in list(self.tasks):
            task.cancel()


async def start_passing(clients):
    for client in clients:
        await client.tap("ready")
    for client in clients:
        await client.reaches("passing")
