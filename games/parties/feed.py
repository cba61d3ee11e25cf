"""The socket of a page that waits: a phone between its tables, or the big screen.

Each process reads a party once for all of its sockets, and sends each the fragments that changed.
If every phone fetched them instead, each arrival and each hand would cost 200 requests. Reading
the database also works across processes, and while Redis is down.
"""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.db import DatabaseError

from games.core.sockets import Consumer, in_database
from games.parties.board import Board, Onlooker
from games.parties.models import MOST_GUESTS, Party, Stage
from games.parties.tablets import partner_of
from games.players.visitors import visitor_with
from games.rush.hosting.consumer import Outbox
from games.rush.live.wire import Close

logger = logging.getLogger(__name__)

POLL = 0.125  # seconds
REDRAW = 1.0  # the least time between two boards, unless the stage has changed
BEAT = 2.0  # a page takes a longer silence for a lost connection
MOST_SOCKETS = 5 * MOST_GUESTS


@dataclass(eq=False)
class Page:
    outbox: Outbox
    who: Onlooker
    key: str  # see `page_key`
    revision: int  # the party's, when the page was rendered
    shown: dict[str, str] = field(default_factory=dict)
    board: Board | None = None  # the one that it shows
    is_seated: bool = False  # it shows a table, and needs only the clock
    sent_at: float = float("-inf")


def _is_out_of_date(page: Page, board: Board) -> bool:
    if page.is_seated:  # its table's socket ends it, after showing the last hand's result
        return board.has_removed(page.who)
    return page.key != board.key_for(page.who)


class Feed:
    """The open pages of one party in this process."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.pages: set[Page] = set()
        self.board: Board | None = None
        self.read_at = float("-inf")
        # The task gets a fresh context because it outlives the socket that caused its creation.
        self.task = asyncio.create_task(self._run(), context=Context())

    async def _run(self) -> None:
        try:
            while self.pages:
                try:
                    await self._update()
                except DatabaseError as error:
                    logger.warning("A party could not be read: %s", error)
                await asyncio.sleep(POLL)
        finally:
            del FEEDS[self.slug]

    async def _update(self) -> None:
        now = asyncio.get_running_loop().time()
        self.board = board = await in_database(self._read, now)
        for count, page in enumerate(list(self.pages), 1):
            if board is None:
                page.outbox.close(Close.RELOAD)
            elif page.revision > board.party.revision:
                continue  # the page is newer than this board
            elif _is_out_of_date(page, board):
                self._move_on(page, board)
                await asyncio.sleep(0)
            elif (page.board is not board and not page.is_seated) or now - page.sent_at >= BEAT:
                self._send(page, board, now)
                if count % 5 == 0:
                    await asyncio.sleep(0)  # live tables share this thread

    def _read(self, now: float) -> Board | None:
        party, board, age = (
            Party.objects.filter(slug=self.slug).first(),
            self.board,
            now - self.read_at,
        )
        if party is None:
            return None
        if board and (party.stage, party.paused_at) == (board.party.stage, board.party.paused_at):
            changed = (party.revision, party.due_at) != (board.party.revision, board.party.due_at)
            # A finished hand changes the scores, but not the party's revision.
            if not ((changed and age >= REDRAW) or (party.stage == Stage.ROUND and age >= BEAT)):
                return board
        self.read_at = now
        return Board(party, is_new_round=bool(board and board.party.round != party.round))

    def _move_on(self, page: Page, board: Board) -> None:
        """Send a waiting phone its new table, which costs far less than loading a page."""
        placing = board.placings.get(page.who.player_id)
        if placing and not (page.who.screen or page.who.partner_id or page.is_seated):
            page.is_seated = True
            page.outbox.send(placing.fragment(board.party, page.who.language))
        else:
            page.outbox.close(Close.RELOAD)

    def _send(self, page: Page, board: Board, now: float) -> None:
        parts = page.shown if page.board is board or page.is_seated else board.fragments(page.who)
        frame = [html for name, html in parts.items() if page.shown.get(name) != html]
        page.shown, page.board, page.sent_at = parts, board, now
        left = board.party.seconds_left
        running = "" if board.party.paused_at else " data-running"
        stage = f'data-stage="{board.party.stage}"{running}'
        frame.append("<i></i>" if left is None else f'<i data-left="{left:.1f}" {stage}></i>')
        page.outbox.send("".join(frame))


FEEDS: dict[str, Feed] = {}


def _identify(slug: str, cookies: Mapping[str, str]) -> tuple[int | None, int | None]:
    """The ids of the visitor's player, and of the guest who shares their tablet."""
    visitor = visitor_with(cookies)
    player, device, partner = visitor.player, visitor.device, None
    if player and device and device.shared:
        guest = player.party_visits.filter(party__slug=slug, superseded=False).first()
        partner = partner_of(guest, device)
    return player.pk if player else None, partner.pk if partner else None


class PartyConsumer(Consumer):
    channel_layer_alias = None  # it joins no group
    page: Page | None = None

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if self.page:
                self.page.outbox.writer.cancel()
                self.feed.pages.discard(self.page)

    async def connect(self) -> None:
        await self.accept()
        slug = self.scope["url_route"]["kwargs"]["slug"]
        given = parse_qs(self.scope["query_string"].decode("latin-1"))
        query = {name: values[0] for name, values in given.items()}
        try:
            cookies = {} if "clock" in query else self.scope["cookies"]
            player_id, partner_id = await in_database(_identify, slug, cookies)
        except DatabaseError:
            await self.close(Close.TROUBLE)
            return
        if slug in FEEDS and len(FEEDS[slug].pages) >= MOST_SOCKETS:
            await self.close(Close.CROWDED)
            return
        language, revision = query.get("language", ""), 0
        if language not in dict(settings.LANGUAGES):
            language = settings.LANGUAGE_CODE
        with suppress(ValueError):
            revision = int(query.get("revision", ""))
        who = Onlooker(player_id, language, "screen" in query, partner_id)
        self.page = Page(Outbox(self.base_send), who, query.get("key", ""), revision)
        self.page.is_seated = "clock" in query
        self.feed = FEEDS[slug] = FEEDS.get(slug) or Feed(slug)
        self.feed.pages.add(self.page)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close(Close.MALFORMED)  # a page only listens
