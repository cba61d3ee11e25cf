"""Time and memory of pages, downloads and commands, for a long history and for a tenth of it."""

import shutil
import sqlite3
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from harness.server import Server
from harness.web import session

GAMES_PER_MEMBER, GAMES_PER_NOTICE = 50, 2
REPEATS = 5
PEOPLE = """
from django.contrib.auth import get_user_model
from games.players.models import Circle, Device
from games.tables.models import Game
from harness.recorded_games import finished_tree
player, other, *_ = Player.objects.order_by("pk")
get_user_model().objects.filter(player=player).update(is_staff=True, is_superuser=True)
admin = Client()
admin.force_login(player.user)
guest, circle = make_player("Guest"), Circle.objects.get()
finished_tree([guest, other], circle=circle)
device = new_device(player)
device.device.players.add(guest)
result = dict(
    token=device.token, session=admin.cookies["sessionid"].value, player=player.pk, other=other.pk,
    guest=guest.pk, circle=circle.slug, lobby=make_lobby("tree", [player]).slug,
    **{kind: Game.objects.filter(kind=kind).earliest("pk").slug for kind in ("tree", "rush")},
)
"""
PAGES = (
    "/", "/inbox/", "/inbox/?page=10", "/inbox/count/", "/settings/", "/settings/notices/",
    "/settings/delete/", "/new/tree/", "/g/{lobby}/", "/g/{tree}/", "/g/{rush}/",
    "/g/{tree}/replay/", "/g/{rush}/replay/", "/g/{rush}/record.json", "/history/",
    "/history/?page=50", "/history/?opponent={other}", "/history/?result=closed", "/leaderboards/",
    "/leaderboards/?board=own", "/profile/", "/players/{other}/", "/circles/", "/c/{circle}/",
    "/c/{circle}/leaderboards/", "/c/{circle}/games/", "/c/{circle}/people/",
    "/c/{circle}/yearbook/", "/admin/", "/admin/tables/game/", "/admin/players/player/",
    "/admin/players/player/{player}/change/",
)  # fmt: skip
DOWNLOADS = ("/history/results.csv", "/settings/data.json")
# In order. Each must answer with a redirect, as a form does when it is accepted.
FORMS = {
    "/inbox/read/": {"upto": 10**9},
    "/settings/": {"name": "Bob", "avatar": "owl", "language": "en", "time_zone": "UTC"},
    "/who/same/{guest}/": {"same": "yes"},
    "/settings/delete/": {"password": "password", "sure": "on"},
}

Figures = dict[str, int]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=10_000, help="on the larger site")
    parser.add_argument("--keep", type=Path, help="keep the sites in this folder, and reuse them")
    parser.add_argument("--only", default="", help="measure only what has this in its name")


def run(options: Namespace) -> dict[str, object]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        small, large = (
            _measure(
                filled_copy(games, options.keep or folder, folder / f"copy-{games}"), options.only
            )
            for games in (options.games // 10, options.games)
        )
    return {name: {key: [small[name][key], n] for key, n in large[name].items()} for name in large}


def filled_copy(games: int, kept: Path, folder: Path) -> Any:
    """A server, not yet started, whose first player has finished this many games."""
    original, done = Server(kept / str(games) / "data"), kept / str(games) / "filled"
    if not done.exists():
        original.command("migrate")
        sizes = games, max(games // GAMES_PER_MEMBER, 14), games // GAMES_PER_NOTICE
        original.run(f"from benchmarks.large_site import fill; fill{sizes}")
        done.touch()
    server = Server(shutil.copytree(original.data_dir, folder / "data"))
    server.command("migrate")
    return server


def _measure(server: Any, only: str) -> dict[str, Figures]:
    people = server.run(PEOPLE)
    browser = session(people["token"])
    browser.headers["Cookie"] += f"; sessionid={people['session']}"

    def request(path: str, form: Any = None) -> None:
        url, method = server.url + path.format(**people), "POST" if form else "GET"
        with browser.request(method, url, data=form, allow_redirects=False, stream=True) as answer:
            assert answer.status_code == (302 if form else 200), f"{path}: {answer.status_code}"
            for _chunk in answer.iter_content(65536):
                pass
        if token := answer.cookies.get("xmas_device"):
            browser.headers["Cookie"] = session(token).headers["Cookie"]

    backup, restored = server.data_dir.parent / "backup.zip", Server(server.data_dir.parent / "new")
    figures = {}
    with ExitStack() as stack:
        database = stack.enter_context(
            closing(sqlite3.connect(server.data_dir / "xmas.sqlite3", 600))
        )

        def measure(name: str, work: Callable[[], object], repeats: int = 1) -> None:
            if only in name:
                runs = [_watch(work, database) for _ in range(repeats)]
                figures[name] = {key: round(median(each[key] for each in runs)) for key in runs[0]}

        measure("xmas verify", partial(server.command, "verify"))
        measure("xmas rerate", partial(server.command, "rerate"))
        if only in "xmas rerate, mending":
            with database:
                database.execute("UPDATE standings_standing SET wins = wins + 1")
                database.execute("DELETE FROM standings_step")
        measure("xmas rerate, mending", partial(server.command, "rerate"))
        measure("xmas backup", partial(server.command, "backup", backup))
        measure("xmas backup, restored", partial(restored.command, "restore", backup))
        stack.callback(server.start().stop)
        for path in PAGES:
            measure(path, partial(request, path), REPEATS)
        for path in DOWNLOADS:
            measure(path, partial(request, path))
        for path, form in FORMS.items():
            measure(f"POST {path}", partial(request, path, form))
    return figures


def _watch(work: Callable[[], object], database: sqlite3.Connection) -> Figures:
    """Run `work`. Gives its time, the largest process, and the longest wait of another writer."""

    def timed(action: Callable[[], object]) -> float:
        began = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - began)

    memory, waited = 0, 0.0
    with ThreadPoolExecutor(1) as thread:
        job, finished = thread.submit(timed, work), False
        while not finished:
            finished = bool(wait([job], 0.1).done)
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    memory = max(memory, process.memory_info().rss)
            waited = max(waited, timed(lambda: database.executescript("BEGIN IMMEDIATE; COMMIT")))
    return {"ms": round(job.result()), "mb": memory // 2**20, "write_wait_ms": round(waited)}
