"""Connecting a socket to its table, in this process or, through the relay, in another."""

import asyncio
import logging
import secrets
from contextvars import Context
from itertools import count
from weakref import WeakKeyDictionary, WeakValueDictionary

from django.conf import settings
from django.db import DatabaseError

from games.core.sockets import in_database
from games.rush.hosting import leases, storage
from games.rush.hosting.relay import Relay
from games.rush.hosting.socket_auth import SocketAuth
from games.rush.hosting.table_writer import TableWriter
from games.rush.live import taps
from games.rush.live.interface import Phase
from games.rush.live.wire import Close, ToClient, ToTable, Viewer

logger = logging.getLogger(__name__)

ROUND_SECONDS = 1.5
ATTENDANCE_ROUNDS = 40


class TableRegistry:
    """All the tables of one process."""

    def __init__(self) -> None:
        self.name = secrets.token_hex(16)
        self.tables: dict[int, TableWriter] = {}
        self.opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.auth = SocketAuth()
        self.closing = False
        url = settings.REDIS_URL
        self.relay = Relay(url, self.name, self._connect_here) if url else None
        # The task gets a fresh context because it outlives the socket that caused its creation.
        self.checker = asyncio.create_task(self._check_forever(), context=Context())

    async def connect(self, game_id: int, link: ToClient, who: Viewer) -> ToTable | None:
        """Connect `link` to the table. On failure, close it with the reason and return None."""
        async with self.opening.setdefault(game_id, asyncio.Lock()):
            if not self.closing and not self._running(game_id):
                opened = await in_database(storage.open_table, game_id, self.name, not self.relay)
                if opened is None:
                    link.close(Close.RELOAD)
                    return None
                if isinstance(opened, str):
                    assert self.relay
                    return await self.relay.connect(opened, game_id, link, who)
                self.tables[game_id] = TableWriter(opened)
        return self._connect_here(game_id, link, who)

    def _running(self, game_id: int) -> TableWriter | None:
        writer = self.tables.get(game_id)
        return writer if writer and writer.table.phase is not Phase.OVER else None

    def _connect_here(self, game_id: int, link: ToClient, who: Viewer) -> ToTable | None:
        if not self.closing and (writer := self._running(game_id)):
            return taps.connect(writer.table, link, who)
        link.close(Close.RESTARTING if self.closing else Close.RETRY)
        return None

    async def _check_forever(self) -> None:
        for number in count():
            await asyncio.sleep(ROUND_SECONDS)
            try:
                await self.check_tables(attendance=number % ATTENDANCE_ROUNDS == 0)
            except DatabaseError as error:
                logger.warning("Live tables could not be checked: %s", error)
            except Exception:
                logger.exception("Live tables could not be checked")

    async def check_tables(self, attendance: bool = False) -> None:
        """Renew the leases, and apply changes that other code has made in the database."""
        self.tables = {pk: writer for pk, writer in self.tables.items() if self._running(pk)}
        if tables := dict(self.tables):
            if self.relay:
                await in_database(leases.renew, self.name, list(tables))
            held = await in_database(leases.held_by, self.name)
            for game_id, writer in tables.items():
                await self._check(writer, held.get(game_id))
            attended = [pk for pk, writer in tables.items() if writer.table.audience.here]
            if attendance and attended:
                await in_database(leases.note_attendance, attended)
        if self.relay and (games := self.relay.games):
            self.relay.follow(await in_database(leases.holders, games), games)
        await self.auth.check()

    async def _check(self, writer: TableWriter, held: tuple[int, int] | None) -> None:
        table = writer.table
        if writer.is_writing or table.position.over:
            return  # a write detects a lost lease itself, and a final result must not be cut short
        if held is None or held[0] != writer.claim.epoch:
            table.stop(Close.RETRY)
        elif held[1] != writer.revision:
            writing = writer.writing
            roster = await in_database(storage.roster_of, writer.claim.game_id)
            # If a write began meanwhile, the roster's host may be stale.
            if writer.writing is writing:
                writer.revision = held[1]
                table.update(roster)

    async def shut_down(self) -> None:
        if self.closing:
            return
        self.closing = True
        self.checker.cancel()
        tables = list(self.tables.values())
        for writer in tables:
            writer.table.stop(Close.RESTARTING)
        await asyncio.gather(*(writer.writing for writer in tables if writer.writing))
        try:
            if tables:
                await in_database(leases.release_all, self.name)
        except DatabaseError as error:
            logger.warning("Leases were left to run out: %s", error)
        if self.relay:
            await self.relay.close()
        await asyncio.sleep(0)  # each socket's writer sends its close


_registries: WeakKeyDictionary[asyncio.AbstractEventLoop, TableRegistry] = WeakKeyDictionary()


def this_process() -> TableRegistry:
    loop = asyncio.get_running_loop()
    if loop not in _registries:
        _registries[loop] = TableRegistry()
    return _registries[loop]


async def shut_down(**kwargs: object) -> None:
    """Close every live table's sockets, finish its writes, and release its lease."""
    await this_process().shut_down()
