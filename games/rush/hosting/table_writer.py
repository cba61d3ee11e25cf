"""A table that this process runs, and its writes to the database."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random

from games.core.sockets import in_database
from games.rush.hosting import storage
from games.rush.hosting.leases import LeaseLostError
from games.rush.live.interface import FinishedHand, Hold
from games.rush.live.table import Table
from games.rush.live.wire import Close
from games.tables.store import StaleMoveError

logger = logging.getLogger(__name__)


class TableWriter:
    """Creates a live table and acts as its `Storage`, running the writes one after another."""

    def __init__(self, opened: storage.Opened) -> None:
        self.claim, self.stored, self.revision = opened.claim, opened.move_count, opened.revision
        self.writing: asyncio.Task[None] | None = None
        self.table = Table(opened.setup, asyncio.get_running_loop(), self, Random())

    @property
    def is_writing(self) -> bool:
        return self.writing is not None and not self.writing.done()

    def begin(self) -> None:
        self._write(partial(storage.begin, self.claim))

    def store(self, hand: FinishedHand, then: Callable[[], None]) -> None:
        self._write(partial(storage.store_hand, self.claim, self.stored, hand), then)
        self.stored += len(hand.moves)

    def add_late_grab(self, seat: int, reaction_ms: int, counted_ms: int) -> None:
        times = (reaction_ms, counted_ms)
        self._write(partial(storage.add_late_grab, self.claim, self.stored, seat, *times))

    def hold(self, why: Hold) -> None:
        self._write(partial(storage.hold, self.claim, why))

    def hand_over(self, seat: int) -> None:
        self._write(partial(storage.hand_over, self.claim, seat))

    def hand_back(self) -> None:
        self._write(partial(storage.hand_back, self.claim))

    def _write(self, write: Callable[[], None], then: Callable[[], None] | None = None) -> None:
        async def after(earlier: asyncio.Task[None] | None) -> None:
            if earlier:
                await earlier
            try:
                await in_database(write)
            except (LeaseLostError, StaleMoveError):
                self.table.stop(Close.RETRY)
            except Exception:
                logger.exception("A hand of game %s could not be stored", self.claim.game_id)
                self.table.stop(Close.TROUBLE)
            else:
                if then:
                    then()

        self.writing = asyncio.create_task(after(self.writing))
