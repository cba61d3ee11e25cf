"""Time five pages on a small site and a large one, beside an empty view."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from harness.remote import TreeTable, new_tables
from harness.server import ROOT, Server, free_port, is_listening, wait_for
from harness.web import session

GAMES_PER_PLAYER = 10
WARM_UP = 10
CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
FINISHED = """
from games.tables.models import Game
result = Game.objects.filter(status="finished").count()
"""
BUSIEST = """
from django.db.models import Count
accounts = Player.objects.filter(user__isnull=False).annotate(games=Count("results"))
result = list(accounts.order_by("-games").values_list("pk", flat=True)[:3])
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--sizes", type=int, nargs=2, default=(2000, 20000), metavar="GAMES")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="keep the sites in this folder, and reuse them")


class Timer:
    """One request at a time, on one connection."""

    def __init__(self, port: int) -> None:
        self.wire = HTTPConnection("127.0.0.1", port)
        self.ms: defaultdict[str, list[float]] = defaultdict(list)

    def time(self, name: str, path: str, token: str = "", form: Any = None) -> None:
        headers = dict(session(token).headers)
        if form:
            headers |= {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode(form, doseq=True).encode() if form else None
        began = perf_counter()
        self.wire.request("POST" if form else "GET", path, body, headers)
        response = self.wire.getresponse()
        response.read()
        self.ms[name].append(1000 * (perf_counter() - began))
        assert response.status == 200, f"{name}: {response.status}"

    def medians(self) -> dict[str, float]:
        return {name: round(median(ms[WARM_UP:]), 2) for name, ms in self.ms.items()}

    def close(self) -> None:
        self.wire.close()


def _visits(timer: Timer, tables: list[Any]) -> Iterator[None]:
    """Each round is every page once, seen by the player whose turn it is."""
    for table in tables:
        for seen in table.turns:
            token = table.token(seen)
            timer.time("home", "/", token)
            timer.time("board", table.path, token)
            timer.time("move", f"{table.path}tree/move/", token, table.form(seen))
            timer.time("history", "/history/", token)
            timer.time("leaderboard", "/leaderboards/", token)
            yield


def _site(folder: Path, games: int, rounds: int) -> tuple[Any, list[Any]]:
    server = Server(folder / str(games) / "data")
    if not (server.data_dir / "xmas.sqlite3").exists():
        server.command("demo", "--games", games, "--players", max(games // GAMES_PER_PLAYER, 14))
    server.prepare()
    stored = server.run(FINISHED)
    assert stored >= games, f"{server.data_dir} was left half filled: delete it"
    made = new_tables(server, "tree", rounds // 15 + 1, players=server.run(BUSIEST))
    return server, [TreeTable(**table) for table in made]


def _pin(core: int) -> None:
    """This process, and those that it starts from now on."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {CORES[core % len(CORES)]})


def run(options: Namespace) -> dict[str, object]:
    rounds = options.rounds + WARM_UP
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(TemporaryDirectory()))
        sites = [_site(folder, games, rounds) for games in options.sizes]
        _pin(0)
        port = free_port()
        command = [sys.executable, "-m", "benchmarks.empty_site", str(port)]
        stack.callback(stack.enter_context(subprocess.Popen(command, cwd=ROOT)).terminate)
        for server, _tables in sites:
            stack.callback(server.start().stop)
        wait_for(lambda: is_listening(port))
        _pin(1)
        empty = stack.enter_context(closing(Timer(port)))
        timers = [stack.enter_context(closing(Timer(server.port))) for server, _ in sites]
        visits = [_visits(timer, tables) for timer, (_, tables) in zip(timers, sites, strict=True)]
        # By turns, so that whatever else the machine does falls on all alike.
        for _round in islice(zip(*visits, strict=True), rounds):
            empty.time("stock", "/stock/")
            empty.time("same", "/same/")

    small, large = (timer.medians() for timer in timers)
    worst, baseline = max(*small.values(), *large.values()), empty.medians()
    return {
        "growth": round(max(large[page] / small[page] for page in small), 2),
        "over_empty": round(worst / baseline["stock"], 2),
        "over_empty_same_handler": round(worst / baseline["same"], 2),
        "median_ms": {str(options.sizes[0]): small, str(options.sizes[1]): large},
        "empty_ms": baseline,
        "rounds": len(empty.ms["stock"]) - WARM_UP,
    }
