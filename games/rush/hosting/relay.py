"""Carrying a socket's messages through Redis, to and from the process that owns its table.

Redis may lose messages, so each is numbered. A gap closes the socket, and the device connects
again and is sent the whole table. The table's own heartbeat finds a relay that has gone quiet.
"""

import asyncio
import json
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from typing import Any

from games.rush.live.wire import Close, ToClient, ToTable, Viewer

logger = logging.getLogger(__name__)

PATIENCE = 3.0
RETRY_SECONDS = 0.5
# The connection's id (its "call"), a sequence number, the kind of message, and its content.
RelayMessage = tuple[str, int, str, Any]


@dataclass(eq=False)
class RelayEnd:
    """One end of a relayed connection. It acts as the `ToTable` or `ToClient` at the other end."""

    relay: "Relay"
    peer: str
    call: str
    game_id: int
    link: ToClient | None = None  # set in the process that has the socket
    line: ToTable | None = None  # set in the process that has the table
    sent: int = 0
    received: int = 0

    def post(self, what: str, content: object = None) -> None:
        if self.call in self.relay.ends:
            self.sent += 1
            self.relay.post(self.peer, (self.call, self.sent, what, content))

    def send(self, frame: str) -> None:
        self.post("text", frame)

    def receive(self, text: str) -> None:
        self.post("text", text)

    def close(self, code: int) -> None:
        self.post("close", code)
        self.relay.ends.pop(self.call, None)

    def disconnect(self) -> None:
        self.close(Close.RETRY)

    def drop(self, code: int = Close.RETRY) -> None:
        self.close(code)
        if self.link:
            self.link.close(code)
        if self.line:
            self.line.disconnect()


class Relay:
    def __init__(
        self, url: str, name: str, answer: Callable[[int, ToClient, Viewer], ToTable | None]
    ):
        from redis.asyncio import Redis  # optional: a single process does not need it

        self.redis = Redis.from_url(url, socket_connect_timeout=PATIENCE, socket_timeout=PATIENCE)
        self.name, self.answer = name, answer
        self.ends: dict[str, RelayEnd] = {}  # by connection id; the other end is never here
        self.outbox: defaultdict[str, list[RelayMessage]] = defaultdict(list)
        self.posted, self.listening = asyncio.Event(), asyncio.Event()
        self.tasks = [
            asyncio.create_task(job, context=Context()) for job in (self._listen(), self._publish())
        ]

    @property
    def games(self) -> set[int]:
        """The ids of games that run in other processes and have sockets in this one."""
        return {end.game_id for end in self.ends.values() if end.link}

    async def connect(
        self, owner: str, game_id: int, link: ToClient, who: Viewer
    ) -> ToTable | None:
        try:
            await asyncio.wait_for(self.listening.wait(), RETRY_SECONDS)
        except TimeoutError:
            link.close(Close.RETRY)
            return None
        end = RelayEnd(self, owner, secrets.token_hex(8), game_id, link=link)
        self.ends[end.call] = end
        end.post("dial", [game_id, who])
        return end

    def follow(self, holders: Mapping[int, str], games: Collection[int]) -> None:
        """Drop the connections to any of `games` whose owner has died or changed."""
        for end in list(self.ends.values()):
            if end.link and end.game_id in games and holders.get(end.game_id) != end.peer:
                end.drop()

    def post(self, peer: str, letter: RelayMessage) -> None:
        self.outbox[peer].append(letter)
        self.posted.set()

    def deliver(self, peer: str, letter: RelayMessage) -> None:
        call, number, what, content = letter
        if what == "dial":
            self.ends[call] = RelayEnd(self, peer, call, game_id=content[0])
        if (end := self.ends.get(call)) is None:
            if what != "close":
                self.post(peer, (call, 0, "close", Close.RETRY))
            return
        end.received += 1
        if what == "close":
            del self.ends[call]
            end.drop(content)
        elif number != end.received:
            end.drop()
        elif what == "dial":
            end.line = self.answer(end.game_id, end, Viewer(*content[1]))
        elif end.link:
            end.link.send(content)
        elif end.line:
            end.line.receive(content)

    async def _publish(self) -> None:
        while True:
            await self.posted.wait()
            self.posted.clear()
            await self._flush()

    async def _flush(self) -> None:
        from redis import RedisError

        outbox, self.outbox = self.outbox, defaultdict(list)
        for peer, messages in outbox.items():
            heard = 0
            with suppress(RedisError, OSError):
                heard = await self.redis.publish(_channel(peer), json.dumps([self.name, messages]))
            if not heard:
                self._drop_all(peer)
                self.outbox.pop(peer, None)

    async def _listen(self) -> None:
        from redis import RedisError

        while True:
            try:
                async with self.redis.pubsub() as inbox:
                    await inbox.subscribe(_channel(self.name))
                    while True:
                        if message := await inbox.get_message(timeout=PATIENCE):
                            self._receive(message)
                        else:
                            await inbox.ping()
            except (RedisError, OSError) as error:
                if self.listening.is_set():
                    logger.warning("Live tables lost Redis, and will keep trying: %s", error)
                self.listening.clear()
                self._drop_all()
                await asyncio.sleep(RETRY_SECONDS)

    def _receive(self, event: dict[str, Any]) -> None:
        self.listening.set()
        if event["type"] == "message":
            try:
                peer, messages = json.loads(event["data"])
                for message in messages:
                    self.deliver(peer, message)
            except Exception:
                logger.exception("A relayed message could not be delivered")

    def _drop_all(self, peer: str | None = None) -> None:
        for end in list(self.ends.values()):
            if peer in (None, end.peer):
                end.drop()

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        for end in list(self.ends.values()):
            end.drop(Close.RESTARTING)
        await self._flush()
        await self.redis.aclose()


def _channel(process: str) -> str:
    return f"xmas.rush.{process}"
