"""Have many players play one door on a real server, then time its pages as the tries pile up."""

import shutil
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import requests

from benchmarks.pages import WARM_UP, Timer
from harness.server import Server, wait_for
from harness.web import get, session

CIRCLE_SIZE = 10
AT_ONCE = 16
GROWS_BY = 10
FREE_ROWS = [{"row": 1, "pay": []}] * 4

# So that the server is not still choosing other days' deals while it is timed.
OTHER_DOORS = "from harness.doors import make_missing_doors\nmake_missing_doors()"
PLAYERS = """
from django.db import transaction
from django.utils import timezone
from games.calendar.models import Door
from games.standings import circles
door, result = Door.objects.get(day=timezone.localdate()), []
with transaction.atomic():
    for number in range({count}):
        player = make_player(f"Player {{number}}")
        if number % {size} == 0:
            circle = circles.create(player, "Family")
        circle.members.add(player)
        result.append(dict(token=token_for(player), circle=circle.slug))
result = dict(players=result, path=door.get_absolute_url(), best=door.solution)
"""
SOLVED = "from games.calendar.models import Try\nresult = Try.objects.filter(stars=3).count()"
STORED = "from games.calendar.models import Try\nresult = Try.objects.count()"
EARLIER_DAYS = """
from games.calendar.days import DAY
from games.calendar.models import Try
from harness.doors import make_door
tries = list(Try.objects.all())
day = tries[0].door.day
for back in range(1, {times}):
    door = make_door(day - DAY * back)
    for each in tries:
        each.pk, each.door = None, door
    Try.objects.bulk_create(tries)
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=100, help="of timing each page")


def _forms(number: int, moves: list[Any]) -> list[dict[str, object]]:
    return [
        {"try": number, "seen": seen, "row": m["row"], "pay": m["pay"]}
        for seen, m in enumerate(moves)
    ]


def _plays(url: str, made: Any, player: Any) -> bool:
    """From the home page through two tries, of which the second is the best, to the circle."""
    path, htmx = made["path"], {"HX-Request": "true"}
    with session(player["token"]) as browser:

        def shows(path: str, text: str) -> bool:
            response = browser.get(url + path, timeout=60)
            return response.status_code == 200 and text in response.text

        try:
            steps = [shows("/", 'id="todays-door"')]
            for number, moves in enumerate((FREE_ROWS, made["best"]), 1):
                steps.append(shows(f"{path}play/" if number > 1 else path, 'id="choices"'))
                for form in _forms(number, moves):
                    answer = browser.post(f"{url}{path}take/", form, headers=htmx, timeout=60)
                    steps.append(answer.status_code == 200 and 'id="flights"' in answer.text)
            steps.append(shows(path, 'id="watch-best"'))
            steps.append(shows(f"/c/{player['circle']}/", 'id="calendar"'))
        except requests.RequestException:
            return False
    return all(steps)


def _time_pages(timer: Timer, path: str, veteran: Any, newcomer: Any) -> None:
    timer.time("home", "/", veteran["token"])
    timer.time("board", path, newcomer["token"])
    timer.time("take", f"{path}take/", newcomer["token"], _forms(1, FREE_ROWS)[0])
    timer.time("result", path, veteran["token"])
    timer.time("calendar", "/calendar/", veteran["token"])
    timer.time("circle", f"/c/{veteran['circle']}/", veteran["token"])


def run(options: Namespace) -> dict[str, object]:
    rounds = options.rounds + WARM_UP
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        small, large = Server(folder / "small" / "data"), Server(folder / "large" / "data")
        stack.callback(small.start().stop)
        began = perf_counter()
        first = small.url + get(f"{small.url}/door/").headers["Location"]
        wait_for(lambda: 'id="choices"' in get(first).text, "today's door")
        ready = perf_counter() - began
        small.run(OTHER_DOORS)
        made = small.run(PLAYERS.format(count=options.players + rounds, size=CIRCLE_SIZE))
        players, newcomers = made["players"][: options.players], made["players"][options.players :]

        began = perf_counter()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            played = sum(pool.map(lambda each: _plays(small.url, made, each), players))
        seconds = perf_counter() - began
        solved = small.run(SOLVED)

        small.stop()
        shutil.copytree(small.data_dir, large.data_dir, dirs_exist_ok=True)
        large.run(EARLIER_DAYS.format(times=GROWS_BY))
        stored = [server.run(STORED) for server in (small, large)]
        small.start()
        stack.callback(large.start().stop)
        timers = [stack.enter_context(closing(Timer(server.port))) for server in (small, large)]
        # By turns, so that whatever else the machine does falls on both alike.
        for number, newcomer in enumerate(newcomers):
            for timer in timers:
                _time_pages(timer, made["path"], players[number % len(players)], newcomer)

    before, after = (timer.medians() for timer in timers)
    return {
        "players": len(players),
        "failures": len(players) - min(played, solved),
        "growth": round(max(after[page] / before[page] for page in before), 2),
        "seconds": round(seconds, 1),
        "first_door_seconds": round(ready, 1),
        "median_ms": {str(stored[0]): before, str(stored[1]): after},
    }
