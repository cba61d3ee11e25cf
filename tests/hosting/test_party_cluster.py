"""A party whose guests are spread over two real servers, with PostgreSQL and Redis."""

import asyncio

from harness.party_client import PartyPhone
from harness.services import Redis

OPEN = """
    from harness.parties import make_party
    party = make_party(0, rounds=1, hands=1)
    result = [party.code, party.get_absolute_url(), token_for(party.host)]
"""


async def test_a_party_reaches_its_podium_on_two_servers(serve, postgres_site):
    with Redis() as redis:
        servers = [serve(REDIS_URL=redis.url, DATABASE_URL=postgres_site) for _server in range(2)]
        code, path, token = servers[0].run(OPEN)
        screen = PartyPhone(servers[0].url)
        phones = [PartyPhone(servers[n % 2].url, n, pass_seconds=0.15) for n in range(8)]
        screen.cookies["xmas_device"] = token
        await screen.load(f"{path}screen/")
        for number, phone in enumerate(phones):
            await phone.join(code, f"Guest {number}")
        async with asyncio.timeout(240), asyncio.TaskGroup() as following:
            for each in (screen, *phones):
                following.create_task(each.follow())
            await screen.control(path, "start")
        for each in (screen, *phones):
            await each.web.close()
            assert each.failures == []
        assert sorted(phone.place for phone in phones) == list(range(1, 9))
        assert all(phone.answers_ms for phone in phones)
        assert 'class="podium"' in screen.text
        assert "Every one matches" in await asyncio.to_thread(servers[1].command, "verify")
        for server in servers:
            await asyncio.to_thread(server.stop)
