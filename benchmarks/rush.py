"""How many tables of Christmas Rush one core holds, and what a pass and a socket cost."""

import asyncio
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.rush_load import PASS_SECONDS, SEATS, Counts, Load
from harness.rush_client import make_tables
from harness.server import Server

LIMIT_MS = 100
KEEPING_UP = 0.95  # of the passes that the players mean to make
STEPS = (10, 20, 30, 40, 50, 60, 80, 100, 125, 150, 200, 250, 300)
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=10, help="of each measurement")
    parser.add_argument("--steps", type=int, nargs="*", default=STEPS, help="numbers of tables")
    parser.add_argument("--servers", nargs="+", default=["daphne", "uvicorn"])
    parser.add_argument("--cost-tables", type=int, default=40)
    parser.add_argument("--soak", type=float, default=0, help="seconds to watch memory: try 600")


def run(options: Namespace) -> dict[str, object]:
    figures: dict[str, object] = {"pinned": len(CORES) > 1}
    with TemporaryDirectory() as folder:
        for name in options.servers:
            bench = Bench(Path(folder) / name / "data", name, options.seconds)
            found = {**bench.costs(options.cost_tables), **bench.capacity(options.steps)}
            if options.soak:
                found |= bench.soak(options.cost_tables, options.soak)
            prefix = "" if name == "daphne" else f"{name}_"
            figures |= {prefix + key: value for key, value in found.items()}
    return figures


def pin(core: int) -> None:
    """This process, and any that it starts from now on."""
    if len(CORES) > 1:
        os.sched_setaffinity(0, {CORES[core]})


def _percentile(counts: Counts, share: float) -> float:
    """A pass that was never answered counts as a minute."""
    times = sorted(counts.answers_ms) + [60_000.0] * (counts.passes - len(counts.answers_ms))
    return round(times[int(share * (len(times) - 1))], 1) if times else 60_000.0


class Bench:
    def __init__(self, data: Path, name: str, seconds: float) -> None:
        self.name, self.seconds = name, seconds
        settings = "benchmarks.bare.settings"
        self.server = Server(data, "--server", name, DJANGO_SETTINGS_MODULE=settings).prepare()

    @contextmanager
    def serving(self, tables: int) -> Iterator[list[Any]]:
        """A new process, with new tables."""
        pin(0)
        self.server.start()
        try:
            pin(-1)
            assert self.server.process
            self.process = psutil.Process(self.server.process.pid)
            yield make_tables(self.server, tables, SEATS)
        finally:
            self.server.stop()

    def capacity(self, steps: list[int]) -> dict[str, object]:
        async def step(tables: list[Any]) -> Counts:
            async with Load(self.server.url, tables, bare=False).running() as load:
                counts = await load.measure(self.seconds)
                await asyncio.sleep(1)  # the last answers
            return counts

        held, rows = 0, []
        for size in steps:
            with self.serving(size) as tables:
                counts = asyncio.run(step(tables))
            rate = counts.passes / self.seconds
            p50, p99 = _percentile(counts, 0.5), _percentile(counts, 0.99)
            rows.append({"tables": size, "passes_a_second": rate, "p50_ms": p50, "p99_ms": p99})
            print(self.name, rows[-1], file=sys.stderr)
            if p99 > LIMIT_MS or counts.failures or rate < KEEPING_UP * size * SEATS / PASS_SECONDS:
                break
            held = size
        return {"tables_held": held, "steps": rows}

    def costs(self, size: int) -> dict[str, object]:
        async def cpu_us_a_pass(load: Load, viewing: bool) -> float:
            load.viewing = viewing
            await asyncio.sleep(0.5)
            before = sum(self.process.cpu_times()[:2])
            counts = await load.measure(self.seconds)
            assert not counts.failures, "a page failed or a socket closed"
            return float(sum(self.process.cpu_times()[:2]) - before) * 1e6 / counts.passes

        async def measure(tables: list[Any]) -> dict[str, object]:
            async with Load(self.server.url, tables[size:], bare=False).running():
                warm = self.process.memory_info().rss
            async with Load(self.server.url, tables[:size], bare=False).running() as load:
                ours = [await cpu_us_a_pass(load, viewing) for viewing in (True, False)]
                grown = self.process.memory_info().rss - warm
            async with Load(self.server.url, tables[:size], bare=True).running() as load:
                bare = [await cpu_us_a_pass(load, viewing) for viewing in (True, False)]
            return {
                "cpu_ratio": round(ours[0] / bare[0], 2),
                "cpu_ratio_without_pages": round(ours[1] / bare[1], 2),
                "cpu_us_a_pass": round(ours[1]),
                "bare_cpu_us_a_pass": round(bare[1]),
                "kb_a_socket": round(grown / 1024 / (size * SEATS), 1),
            }

        with self.serving(size + 1) as tables:
            return asyncio.run(measure(tables))

    def soak(self, size: int, seconds: float) -> dict[str, object]:
        async def watch(tables: list[Any]) -> list[float]:
            samples = []
            async with Load(self.server.url, tables, bare=False).running() as load:
                for _sample in range(10):
                    await load.measure(seconds / 10)
                    samples.append(round(self.process.memory_info().rss / 2**20, 1))
            return samples

        with self.serving(size) as tables:
            samples = asyncio.run(watch(tables))
        return {
            "memory_mb": samples,
            "memory_growth": round(max(samples[5:]) / max(samples[:5]), 3),
        }
