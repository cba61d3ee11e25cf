"""Two real servers and a real Redis share one table."""

import asyncio

from harness.rush_client import FOUR_AT_ONCE, RushClient, make_tables, start_passing, stored_moves
from harness.services import Redis


async def test_a_table_is_relayed_outlives_redis_and_passes_to_another_server(serve):
    with Redis() as redis:
        owner, other = serve(REDIS_URL=redis.url), serve(REDIS_URL=redis.url)
        (table,) = make_tables(owner, seats=3, seed=FOUR_AT_ONCE, option=3)
        slug, tokens = table["slug"], table["tokens"]
        near = await RushClient(owner.url, slug, tokens[0]).join()
        far = [await RushClient(other.url, slug, token).join() for token in tokens[1:]]
        await start_passing([near, *far])
        await far[0].pass_card()
        await near.tap("grab", deal=1)
        await far[0].reaches("race")
        await far[0].tap("grab", deal=1, ms=200)
        await far[1].reaches("result")

        await asyncio.to_thread(redis.restart)
        for client in far:
            await client.until(lambda client=client: client.closed)
            await client.join()
        await far[0].reaches("passing")
        await far[0].pass_card()
        assert (far[0].deal, near.closed) == (2, None)

        owner.kill()
        for client in far:
            await client.until(lambda client=client: client.closed)
            await client.join()
        await far[0].reaches("passing")
        await far[0].pass_card()
        assert far[0].deal == 3

        moves = await asyncio.to_thread(stored_moves, other, slug)
        assert [(move["do"], move.get("seat")) for move in moves] == [
            ("pass", 1),
            ("grab", 0),
            ("grab", 1),
            ("redeal", None),
        ]
        await asyncio.to_thread(other.stop)
