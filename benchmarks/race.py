"""Whether the truly slowest player loses a race of Christmas Rush, over unequal connections,
on a server that is idle, busy or freezing."""

import asyncio
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from benchmarks.delay import DelayProxy
from benchmarks.disturbances import SETTINGS
from benchmarks.scale import filled_copy
from harness.rush_client import FOUR_AT_ONCE, RushClient, make_tables
from harness.server import Server

ROUND_TRIPS_MS = (10, 400)
JITTER_MS = 20
CLEAR_GAP_MS = 20
RACERS = 4
CHEATS = 15
TRUE_CHEAT_MS = 1500
EXPORTED_GAMES = 2000


@dataclass
class Racer:
    round_trip_ms: float
    reaction_ms: float  # as planned, and then as it turned out
    reports_ms: int | None = None  # a lie
    pong_delay: float = 0
    arrived_at: float = 0


@dataclass
class Heat:
    racers: list[Racer]  # seats 1 and up; seat 0 is dealt four of a kind
    cheat: str = ""
    # By seat, in finishing order. It stays empty if the hand was dealt again.
    counted: dict[int, int | None] = field(default_factory=dict)

    @property
    def gap_ms(self) -> float:
        *_, second, slowest = sorted(racer.reaction_ms for racer in self.racers)
        return slowest - second

    def last_seat(self, by: str) -> int:
        values = [getattr(racer, by) for racer in self.racers]
        return values.index(max(values)) + 1


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--races", type=int, default=200, help="with a clear slowest player")
    parser.add_argument("--at-once", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--keep", type=Path, help="keep the busy site in this folder, and reuse it")


def run(options: Namespace) -> dict[str, object]:
    figures: dict[str, object] = {}
    for setting in options.settings:
        prefix = "" if setting == "idle" else f"{setting}_"
        figures |= {prefix + name: value for name, value in _run_setting(setting, options).items()}
    return figures


def _run_setting(setting: str, options: Namespace) -> dict[str, object]:
    random = Random(options.seed)
    heats = _plan(random, options.races)
    with TemporaryDirectory() as name:
        folder = Path(name)
        if setting == "busy":
            server = filled_copy(EXPORTED_GAMES, options.keep or folder, folder / "copy").start()
        else:
            server = Server(folder / "data").prepare().start()
        try:
            tables = make_tables(server, len(heats), RACERS + 1, seed=FOUR_AT_ONCE)
            with SETTINGS[setting](server, Random(options.seed)) as done:
                asyncio.run(_run_all(server.port, heats, tables, options.at_once, random))
            stored = server.run(f"""
                from games.tables.models import Move
                moves = Move.objects.filter(game__slug__in={[table["slug"] for table in tables]})
                ends = moves.filter(data__has_any_keys=["race", "stall"])
                result = dict(ends.values_list("game__slug", "data__race"))
            """)
        finally:
            server.stop()
    for heat, table in zip(heats, tables, strict=True):
        heat.counted = {each["seat"]: each["ms"] for each in stored[table["slug"]] or ()}
    return {**_figures(heats), **({"beside": dict(done)} if done else {})}


def _plan(random: Random, races: int) -> list[Heat]:
    def racer(reaction_ms: float) -> Racer:
        return Racer(random.uniform(*ROUND_TRIPS_MS), reaction_ms)

    heats: list[Heat] = []
    # More than asked for, since a planned gap may fall short, and a hand may be dealt again.
    while sum(heat.gap_ms >= CLEAR_GAP_MS for heat in heats) < races * 1.1:
        heats.append(Heat([racer(450 * random.lognormvariate(0, 0.3)) for _ in range(RACERS)]))
    for cheat, pong_delay in (("lying", 0.0), ("lying_and_delaying", 1.2)):
        for _race in range(CHEATS):
            liar = Racer(random.uniform(*ROUND_TRIPS_MS), TRUE_CHEAT_MS, 100, pong_delay)
            heats.append(Heat([liar, *(racer(2500) for _ in range(RACERS - 1))], cheat))
    return heats


async def _run_all(
    port: int, heats: list[Heat], tables: list[Any], at_once: int, random: Random
) -> None:
    waiting = iter(zip(heats, tables, strict=True))

    async def lane(number: int) -> None:
        await asyncio.sleep(6 * number / at_once)
        for heat, table in waiting:
            await _run_heat(port, heat, table, random)

    await asyncio.gather(*(lane(number) for number in range(at_once)))


async def _run_heat(port: int, heat: Heat, table: Any, random: Random) -> None:
    racers = [Racer(random.uniform(*ROUND_TRIPS_MS), 0), *heat.racers]
    proxies = [await DelayProxy(port, r.round_trip_ms, JITTER_MS, random).start() for r in racers]
    clients = []
    for racer, proxy, token in zip(racers, proxies, table["tokens"], strict=True):
        clients.append(RushClient(proxy.url, table["slug"], token))
        clients[-1].pong_delay = racer.pong_delay
    await asyncio.gather(*(client.join() for client in clients))
    for client in clients:
        await client.tap("ready")

    async def call_the_rush() -> None:
        await clients[0].reaches("passing")
        await asyncio.sleep(0.5)
        await clients[0].tap("grab", deal=clients[0].deal)

    async def react(racer: Racer, client: Any, proxy: DelayProxy) -> None:
        await client.reaches("race")
        seen_at = monotonic()
        await asyncio.sleep(racer.reaction_ms / 1000)
        tapped_at = monotonic()
        racer.reaction_ms = (tapped_at - seen_at) * 1000
        await client.tap("grab", deal=client.deal, ms=racer.reports_ms or round(racer.reaction_ms))
        await client.reaches("result")
        racer.arrived_at = await proxy.arrival_of_first_sent_after(tapped_at)

    await asyncio.gather(call_the_rush(), *map(react, heat.racers, clients[1:], proxies[1:]))
    await asyncio.gather(*(client.close() for client in clients))
    for proxy in proxies:
        proxy.stop()


def _figures(heats: list[Heat]) -> dict[str, object]:
    honest = [heat for heat in heats if not heat.cheat]
    clear = [heat for heat in honest if heat.counted and heat.gap_ms >= CLEAR_GAP_MS]
    dealt_again = sum(not heat.counted for heat in honest)
    fair = sum(list(heat.counted)[-1] == heat.last_seat("reaction_ms") for heat in clear)
    arrival = sum(heat.last_seat("arrived_at") == heat.last_seat("reaction_ms") for heat in clear)
    figures: dict[str, object] = {
        "races": len(clear),
        "fair_share": round(fair / len(clear), 4),
        "arrival_order_share": round(arrival / len(clear), 4),
        "closer_races": len(honest) - len(clear) - dealt_again,
        "dealt_again": dealt_again,
        "dealt_again_share": round(dealt_again / len(honest), 4),
    }
    for cheat in ("lying", "lying_and_delaying"):
        gains = [
            heat.racers[0].reaction_ms - counted
            for heat in heats
            if heat.cheat == cheat and (counted := heat.counted.get(1)) is not None
        ]
        figures[f"{cheat}_gain_ms"] = round(median(gains))
        figures[f"{cheat}_gain_max_ms"] = round(max(gains))
    return figures
