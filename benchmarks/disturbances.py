"""What else may happen to a server while its tables race: heavy requests, or freezes."""

import json
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from threading import Event
from typing import Any

from games.bots.rush import words_for
from games.rules import rush
from games.rules.records import Record
from harness.web import session

PHONES = 12
UPLOADED_MOVES, HAND_MOVES = 49_000, 4_900
FREEZE_SECONDS, THAW_SECONDS = (0.2, 1.2), (2.0, 5.0)
LONG_GAME = f"""
from harness.recorded_games import rush_game
game = rush_game([f"Guest {{n}}" for n in range({PHONES})], option=5)
result = game.slug, token_for(Player.objects.earliest("pk"))
"""

Counts = Counter[str]


@contextmanager
def _repeating(steps: list[tuple[Callable[[], object], Callable[[], float]]]) -> Iterator[None]:
    """Repeat each step in a thread of its own, pausing for as long as its second function says."""
    stop = Event()

    def repeat(step: Callable[[], object], pause: Callable[[], float]) -> None:
        while not stop.wait(pause()):
            step()

    with ThreadPoolExecutor(len(steps)) as threads:
        jobs = [threads.submit(repeat, *each) for each in steps]
        try:
            yield
        finally:
            stop.set()
    for job in jobs:
        job.result()


@contextmanager
def idle(server: Any, random: Random) -> Iterator[Counts]:
    yield Counter()


@contextmanager
def frozen(server: Any, random: Random) -> Iterator[Counts]:
    counts: Counts = Counter()

    def freeze() -> None:
        server.process.send_signal(signal.SIGSTOP)
        Event().wait(random.uniform(*FREEZE_SECONDS))
        server.process.send_signal(signal.SIGCONT)
        counts["freezes"] += 1

    with _repeating([(freeze, partial(random.uniform, *THAW_SECONDS))]):
        yield counts


@contextmanager
def busy(server: Any, random: Random) -> Iterator[Counts]:
    """Everything heavy at once, each as often as its rate limit allows. Counts what was done."""
    slug, token = server.run(LONG_GAME)
    record, counts = json.dumps(_long_record().as_json()), Counter[str]()

    def fetch(name: str, path: str, **options: Any) -> None:
        with session(token) as browser:
            answer = browser.request("POST" if options else "GET", server.url + path, **options)
        answer.raise_for_status()
        counts[name] += 1

    def every_phone_loads_the_result() -> None:
        with ThreadPoolExecutor(PHONES) as phones:
            list(phones.map(fetch, ["result pages"] * PHONES, [f"/g/{slug}/"] * PHONES))

    def rerate() -> None:
        server.command("rerate")
        counts["rerates"] += 1

    def pauses(first: float, then: float) -> Callable[[], float]:
        return partial(next, iter([first]), then)

    with _repeating(
        [
            (every_phone_loads_the_result, pauses(1, 1)),
            (partial(fetch, "replay batches", f"/g/{slug}/replay/?hand=2&reel"), pauses(2, 2)),
            (partial(fetch, "uploads", "/records/", files={"record": record}), pauses(5, 20)),
            (partial(fetch, "exports", "/settings/data.json"), pauses(8, 30)),
            (rerate, pauses(12, 20)),
        ]
    ):
        yield counts


def _long_record() -> Record:
    """A legal game in which nobody ever grabs."""
    position, moves = rush.start("long", 2, 1), []
    for number in range(1, UPLOADED_MOVES + 1):
        seat = next(n for n in (1, 0) if len(position.hands[n]) == 4)
        card = position.hands[seat][number % 4]
        move: rush.Move = rush.Pass(seat, card, words_for(card, number))
        if number % HAND_MOVES == 0:
            move = rush.Redeal()
        position = rush.apply(position, move)
        moves.append(move.as_record())
    return Record("rush", 1, ("Wendy", "Bob"), "long", tuple(moves))


SETTINGS = {"idle": idle, "busy": busy, "frozen": frozen}
