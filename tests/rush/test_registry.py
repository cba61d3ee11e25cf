"""What an owner does when a write fails, a seat link is shut, or the relay loses a message."""

import asyncio
from dataclasses import dataclass, field

import pytest
from django.db import OperationalError

from games.core.sockets import in_database
from games.players.visitors import COOKIE, new_device
from games.rush.hosting import storage
from games.rush.hosting.leases import Claim, LeaseLostError
from games.rush.hosting.relay import Relay
from games.rush.hosting.socket_auth import Admitted, SocketAuth, identify
from games.rush.hosting.table_writer import TableWriter
from games.rush.live import taps
from games.rush.live.wire import Close, Viewer
from harness.factories import make_game
from harness.rush_table import Party
from harness.services import Redis


@dataclass(eq=False)
class Ear:
    """Either end of a call."""

    heard: list = field(default_factory=list)
    closed: object = None

    def send(self, text):
        self.heard.append(text)

    def close(self, code=Close.RETRY):
        self.closed = code

    receive, disconnect = send, close


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("error", "code"),
    [(OperationalError("disk is full"), Close.TROUBLE), (LeaseLostError(), Close.RETRY)],
)
async def test_a_hand_that_cannot_be_stored_is_never_shown_as_ended(monkeypatch, error, code):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(storage, "store_hand", fail)
    owned = TableWriter(storage.Opened(Claim(1, 1), Party(3).table.setup, 0, 0))
    socket = Ear()
    taps.connect(owned.table, socket, Viewer(0, 100, "en"))
    owned.table.put_out(1, "left")
    await owned.writing
    assert socket.closed == code
    assert socket.heard
    assert not any("has left" in frame for frame in socket.heard)


@pytest.mark.django_db(transaction=True)
async def test_a_socket_loses_its_seat_as_soon_as_its_seat_link_is_shut():
    def admit():
        game, visitor = make_game("rush"), new_device()
        key = game.seats.get(number=1).keys.create(token_hash="x", device=visitor.device)
        cookies = {COOKIE: visitor.token}
        return key, Admitted(game.slug, cookies, identify(game.slug, cookies), float("inf"))

    key, admitted = await in_database(admit)
    auth, socket = SocketAuth(), Ear()
    auth.admitted[socket] = admitted
    await auth.check()
    assert (admitted.identity.seat, socket.closed) == (1, None)
    await in_database(key.delete)
    await auth.check()
    assert socket.closed == Close.RELOAD


async def test_a_relayed_call_keeps_its_order_and_is_dropped_at_a_gap():
    table, socket, links = Ear(), Ear(), []

    def answer(game_id, link, who):
        links.append(link)
        return table

    with Redis() as redis:
        owner, other = Relay(redis.url, "owner", answer), Relay(redis.url, "other", answer)
        await until(lambda: owner.listening.is_set() and other.listening.is_set())
        line = await other.connect("owner", 1, socket, Viewer(0, 100, "de"))
        for number in range(50):
            line.receive(str(number))
        await until(lambda: len(table.heard) == 50)
        assert table.heard == [str(number) for number in range(50)]

        links[0].send("first")
        links[0].sent += 1  # as if Redis had lost one
        links[0].send("third")
        await until(lambda: socket.closed and table.closed)
        assert (socket.heard, owner.ends, other.ends) == (["first"], {}, {})
        await owner.close()
        await other.close()
