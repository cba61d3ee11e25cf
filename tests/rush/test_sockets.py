"""Real sockets to the real server: a client that misbehaves affects only itself."""

import asyncio

from games.rush.live.wire import Close
from harness.rush_client import RushClient, make_tables, start_passing, stored_moves

MALFORMED = (
    "{",
    "[]",
    "[" * 500,
    b"\x00\xff",
    '{"n": 900, "do": "deal me aces"}',
    '{"n": 900, "do": "pass", "slot": "0"}',
    '{"n": 900, "do": "grab", "ms": NaN}',
    '{"n": 900, "do": "here", "say": "' + "x" * 600 + '"}',
)


async def test_bad_clients_affect_only_themselves(serve):
    server = serve()
    (table,) = make_tables(server, seats=3, seed="sockets")
    slug, tokens = table["slug"], table["tokens"]
    dealer, second, third = [await RushClient(server.url, slug, each).join() for each in tokens]
    deaf = await RushClient(server.url, slug).join()
    deaf.socket.transport.pause_reading()
    await start_passing([dealer, second, third])

    for message in MALFORMED:
        bad = await RushClient(server.url, slug, tokens[1]).join()
        await bad.socket.send(message)
        await bad.reader
        assert bad.closed == Close.MALFORMED, message

    huge = await RushClient(server.url, slug, tokens[1]).join()
    huge.spawn(huge.tap("here", say="x" * 2_000_000))
    await huge.until(lambda: huge.closed)

    chatty = await RushClient(server.url, slug, tokens[1]).join()
    for _message in range(500):
        await chatty.tap("here")
    await chatty.reader
    assert chatty.closed == Close.TOO_OFTEN

    await third.tap("here")
    await third.until(lambda: third.tip != "elf")
    grab = third.message("grab", deal=third.deal)
    await third.socket.send(grab)
    await third.until(lambda: third.tip == "coal")
    await third.until(lambda: third.tip != "coal")
    await third.socket.send(grab)  # replayed
    await third.pass_card()
    assert not any("2 lumps" in frame for frame in third.frames)
    await dealer.pass_card()

    await asyncio.sleep(max(0, 8 - (asyncio.get_running_loop().time() - deaf.opened_at)))
    deaf.pong_delay = 60
    deaf.socket.transport.resume_reading()
    await deaf.until(lambda: deaf.closed)
    assert [each.closed for each in (dealer, second, third)] == [None] * 3


async def test_a_socket_follows_what_happens_in_the_database(serve):
    server = serve()
    (table,) = make_tables(server, seats=3)
    slug, tokens = table["slug"], table["tokens"]
    first, second, third = [await RushClient(server.url, slug, each).join() for each in tokens]
    screen = await RushClient(server.url, slug, tokens[0], "screen=1&language=klingon").join()
    nowhere = await RushClient(server.url, "nosuchgame").open()
    await nowhere.reader
    assert nowhere.closed == Close.RELOAD
    await start_passing([first, second, third])
    assert (screen.role, screen.slots) == ("watcher", [None] * 4)

    def change(code):
        prelude = (
            "from games.players.models import Device\n"
            "from games.rush.kind import KIND\n"
            "from games.tables.models import Game\n"
            "game = Game.objects.get()\n"
        )
        return asyncio.to_thread(server.run, prelude + code)

    await change(
        "Device.objects.filter(player=game.seats.get(number=1).player).update(player=None)\n"
        "KIND.leave(game, game.seats.get(number=2))"
    )
    await second.until(lambda: second.closed)
    assert second.closed == Close.RELOAD
    assert (await second.join()).role == "watcher"
    await third.until(lambda: third.role == "out")

    await asyncio.to_thread(server.stop)
    await first.reader
    assert first.closed == Close.RESTARTING
    assert stored_moves(server, slug)[-1]["why"] == "left"
