"""A phone or a big screen at a party, on real requests and sockets. It does what a page does."""

import asyncio
import html
import re
from contextlib import suppress
from random import Random
from time import monotonic

import aiohttp
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from games.rush.live.wire import Close
from harness.rush_page import RushPage
from harness.web import CSRF

SOCKET = re.compile(r'data-socket="([^"]+)"')
PLACE = re.compile(r'class="place">\D*(\d+)')
RETRY_SECONDS = 0.15


class PartyPhone:
    def __init__(self, url, seed=0, pass_seconds=0.5):
        self.url, self.random, self.pass_seconds = url, Random(seed), pass_seconds
        self.web = aiohttp.ClientSession(
            url, cookie_jar=aiohttp.DummyCookieJar(), headers={"X-CSRFToken": CSRF}
        )
        self.cookies = {"csrftoken": CSRF}
        self.path = self.text = ""
        self.failures = []
        self.answers_ms = []
        self.tables_shown_at = {}  # when each table's first frame came, by its socket's path
        self.sent_at = None
        self.left = None  # the socket that the page closed itself, by loading again

    @property
    def place(self):
        return int(found[1]) if (found := PLACE.search(self.text)) else None

    @property
    def _headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    async def load(self, path, data=None, status=200):
        """Get or post, and follow any redirect."""
        method = "GET" if data is None else "POST"
        async with self.web.request(
            method, path, data=data, headers=self._headers, allow_redirects=False
        ) as answer:
            self.path, self.text = path, await answer.text()
        if device := answer.cookies.get("xmas_device"):
            self.cookies["xmas_device"] = device.value
        if answer.status == 302:
            await self.load(answer.headers["Location"], status=status)
        elif answer.status != status:
            self.failures.append(f"{answer.status} from {path}")

    async def join(self, code, name):
        await self.load("/")
        await self.load(f"/join/?code={code}")
        await self.load(f"{self.path}join/", {"name": name})

    async def control(self, party_path, do):
        headers = {**self._headers, "HX-Request": "true"}
        async with self.web.post(
            f"{party_path}controls/", data={"do": do}, headers=headers
        ) as done:
            if done.status != 204:
                self.failures.append(f"{done.status} from {do}")

    async def follow(self):
        """Stay with the party until a page has no socket, which the podium has not."""
        while found := SOCKET.search(self.text):
            await self._until_reload(html.unescape(found[1]))
            await self.load(self.path)

    async def _until_reload(self, path):
        while (code := await self._listen(path)) != Close.RELOAD:
            if code != Close.RETRY:  # which a table sends when its time is up
                self.failures.append(f"a {path.split('/')[2]} socket closed with {code}")
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, path):
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 60}
        url = self.url.replace("http", "ws", 1) + path
        try:
            socket = await connect(url, additional_headers=self._headers, **options)
        except (OSError, InvalidHandshake):
            return None
        page, self.sent_at = RushPage(), None
        async with socket, asyncio.TaskGroup() as tasks:
            passing = tasks.create_task(self._keep_passing(socket, page))
            with suppress(ConnectionClosed):
                async for frame in socket:
                    if path.startswith("/ws/party/"):
                        if table := SOCKET.search(frame):  # the page turns into a table
                            tasks.create_task(self._sit(html.unescape(table[1]), socket))
                        continue
                    was = page.phase
                    self._time(path, frame)
                    for word in page.read(frame):
                        await socket.send(page.message("pong", say=word))
                    if page.phase == "race" != was and page.role == "player":
                        tasks.create_task(self._race(socket, page))
            passing.cancel()
        return Close.RELOAD if socket is self.left else socket.close_code

    async def _sit(self, path, party_socket):
        await self._until_reload(path)
        if party_socket.close_code is None:
            self.left = party_socket
            await party_socket.close()

    def _time(self, path, frame):
        self.tables_shown_at.setdefault(path, monotonic())
        if self.sent_at and 'id="turn"' in frame:
            self.answers_ms.append((monotonic() - self.sent_at) * 1000)
            self.sent_at = None
        elif 'id="state"' in frame and 'data-phase="passing"' not in frame:
            self.sent_at = None  # the hand ended first, so the pass did not happen

    async def _keep_passing(self, socket, page):
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(self.pass_seconds * self.random.uniform(0.5, 1.5))
                if page.has_four:
                    await socket.send(page.message("grab", deal=page.deal))
                elif page.can_pass and not self.sent_at:
                    self.sent_at = monotonic()
                    await socket.send(page.message("pass", **page.passing()))

    async def _race(self, socket, page):
        deal, ms = page.deal, self.random.randrange(250, 900)
        await asyncio.sleep(ms / 1000)
        with suppress(ConnectionClosed):
            await socket.send(page.message("grab", deal=deal, ms=ms))
