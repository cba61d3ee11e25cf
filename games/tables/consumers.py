"""The socket behind lobbies and Tree boards. It carries a revision number and nothing else."""

import asyncio
from typing import Any

from games.core.sockets import Consumer, in_database
from games.tables.models import Game
from games.tables.updates import group_of

NO_SUCH_TABLE = 4404
HEARTBEAT_GAP = 1.0  # seconds; anything more frequent is ignored


def _look_up(slug: str) -> tuple[int, int] | None:
    return Game.objects.filter(slug=slug).values_list("pk", "revision").first()


class TableConsumer(Consumer):
    group = ""
    heard_at = float("-inf")

    async def connect(self) -> None:
        await self.accept()
        await self._resync()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = asyncio.get_running_loop().time()
        if now - self.heard_at >= HEARTBEAT_GAP:
            self.heard_at = now
            await self._resync()

    async def _resync(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        found = await in_database(_look_up, slug)
        if found:
            first, self.group = not self.group, group_of(found[0])
            # Join again on every heartbeat, because group membership expires.
            await self.channel_layer.group_add(self.group, self.channel_name)
            if first:  # the game may have changed between the query and joining the group
                found = await in_database(_look_up, slug)
        if found:
            await self.send(str(found[1]))
        else:
            await self.close(NO_SUCH_TABLE)

    async def table_changed(self, message: dict[str, Any]) -> None:
        await self.send(str(message["revision"]))

    async def disconnect(self, code: int) -> None:
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)
