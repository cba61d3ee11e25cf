"""A party of 200 guests and a big screen, from its code to its podium, on one core."""
# mypy: allow-untyped-calls

import asyncio
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, time
from typing import Any

import psutil

from benchmarks.rush import CORES, LIMIT_MS, pin
from harness.party_client import PartyPhone
from harness.server import Server

RESEAT_LIMIT_S = 3
MOST = 200  # at one party
MISTYPING = 4  # one guest in this many first gets the code wrong
CODE = re.compile(r'class="join-code">(\w+)<')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--guests", type=int, default=MOST, help="over 200, in several parties")
    parser.add_argument("--rounds", type=int, default=2, help="after the practice hand")
    parser.add_argument("--arrive", type=float, default=20, help="seconds in which all arrive")
    parser.add_argument("--pass-seconds", type=float, default=0.5, help="between a guest's passes")
    parser.add_argument(
        "--steps", type=int, nargs="*", default=(), help="more guests to try: 300 400 600"
    )


def run(options: Namespace) -> dict[str, object]:
    figures = _measure(options, options.guests)
    if options.steps:
        rows = [figures]
        for guests in options.steps:
            if not _holds(rows[-1]):
                break
            rows.append(_measure(options, guests))
        held = max((row["guests"] for row in rows if _holds(row)), default=0)
        figures = {**figures, "guests_held": held, "steps": rows[1:]}
    return {**figures, "pinned": len(CORES) > 1}


def _holds(row: dict[str, Any]) -> bool:
    whole = row["ranked"] == row["guests"] and not row["failures"]
    return whole and row["pass_p99_ms"] <= LIMIT_MS and row["reseat_s"] <= RESEAT_LIMIT_S


def _measure(options: Namespace, guests: int) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data").prepare()
        pin(0)
        server.start()
        try:
            pin(-1)
            assert server.process
            began, offset = monotonic(), time() - monotonic()
            phones, screens = asyncio.run(_play(server, options, guests))
            seconds, process = monotonic() - began, psutil.Process(server.process.pid)
            cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
            tables = server.run(TABLES)
        finally:
            server.stop()
        failures = [failure for phone in phones + screens for failure in phone.failures]
        failures += ["a traceback in the log"] * server.log.count("Traceback")
        if "Traceback" in server.log:
            print(server.log, file=sys.stderr)

    # A round starts when the server begins to seat it. Every seat must then be shown its table.
    waits: dict[int, list[float]] = {}
    for phone in phones:
        for path, shown_at in phone.tables_shown_at.items():
            number, started = tables["games"][path.split("/")[3]]
            wait = shown_at + offset - datetime.fromisoformat(started).timestamp()
            waits.setdefault(number, []).append(wait)
    missed = guests * (options.rounds + 1) - sum(map(len, waits.values()))
    failures += ["a guest missed a round"] * missed
    for failure in sorted(set(failures)):
        print(f"{failures.count(failure)} times: {failure}", file=sys.stderr)
    answers = sorted(ms for phone in phones for ms in phone.answers_ms)
    by_round = [round(max(waits[number]), 2) for number in sorted(waits)]
    row = {
        "guests": guests,
        "ranked": sum(phone.place is not None for phone in phones),
        "failures": len(failures),
        "pass_p50_ms": round(answers[len(answers) // 2], 1),
        "pass_p99_ms": round(answers[int(0.99 * (len(answers) - 1))], 1),
        "reseat_s": max(by_round),
        "reseat_s_by_round": by_round,
        "passes": len(answers),
        "hands_redealt": tables["redeals"],
        "seconds": round(seconds),
        "server_cpu_s": round(cpu, 1),
        "server_mb": round(memory / 2**20),
    }
    print(row, file=sys.stderr)
    return row


TABLES = """
    from games.parties.models import PartyTable
    from games.tables.models import Move
    rows = PartyTable.objects.values_list("game__slug", "round", "game__started_at")
    result = {
        "games": {slug: (number, at.isoformat()) for slug, number, at in rows},
        "redeals": Move.objects.filter(data__do="redeal").count(),
    }
"""


async def _play(
    server: Server, options: Namespace, guests: int
) -> tuple[list[PartyPhone], list[PartyPhone]]:
    """All come from one address. Several parties start at the same moment."""
    phones = [PartyPhone(server.url, n, options.pass_seconds) for n in range(guests)]
    screens = [PartyPhone(server.url) for _party in range(0, guests, MOST)]
    async with (
        AsyncExitStack() as stack,
        asyncio.timeout(options.arrive + 240 * (options.rounds + 1)),
    ):
        for each in phones + screens:
            await stack.enter_async_context(each.web)
        form = {"party-minutes": 20, "party-practice": "on", "party-same_room": "on", "screen": ""}
        for screen in screens:
            await screen.load("/parties/new/", form)
        codes = [CODE.findall(screen.text)[0] for screen in screens]
        server.run(
            f"from games.parties.models import Party\nParty.objects.update(rounds={options.rounds})"
        )

        async def arrive(number: int, phone: PartyPhone) -> None:
            code = codes[number % len(codes)]
            await asyncio.sleep(options.arrive * number / guests)
            if number % MISTYPING == 0:
                await phone.load(f"/join/?code={code[:-1]}B", status=404)
            await phone.join(code, f"Guest {number}")
            following.create_task(phone.follow())

        async with asyncio.TaskGroup() as following:
            paths = [screen.path.removesuffix("screen/") for screen in screens]
            for screen in screens:
                following.create_task(screen.follow())
            await asyncio.gather(*(arrive(n, phone) for n, phone in enumerate(phones)))
            await asyncio.sleep(2)
            await asyncio.gather(
                *(s.control(p, "start") for s, p in zip(screens, paths, strict=True))
            )
    for screen in screens:
        if 'class="podium"' not in screen.text:
            screen.failures.append("the big screen shows no podium")
    return phones, screens
