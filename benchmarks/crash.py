"""Play both games, with every Tree move sent several times, while the server is killed."""

import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from requests import RequestException

from games.rules import rush
from harness.remote import RushPhone, TreeTable, confirms, new_tables
from harness.server import Server, wait_for
from harness.services import Postgres

TREE_TABLES, RUSH_TABLES = 3, 3
LIFE_SECONDS = (1.0, 6.0)
TURN_SECONDS = 0.1

STORED = """
from games.standings.verify import faults_of
from games.tables.models import Game
result = {
    game.slug: dict(moves=[move.data for move in game.moves.all()], sound=not any(faults_of(game)))
    for game in Game.objects.all()
}
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--postgres", action="store_true", help="use PostgreSQL, not SQLite")
    parser.add_argument("--seed", type=int, default=0, help="chooses the moments of the kills")


class TreePlay:
    def __init__(self, table: Any) -> None:
        self.table = table
        self.sent = 0  # how many moves the server may have: those sent, and the skips they force
        self.confirmed: list[int] = []
        self.refused = 0

    def play(self, url: str, stop: Event) -> None:
        """Each move goes twice at once, beside an old one, and again until there is an answer."""
        turns = self.table.turns
        with ThreadPoolExecutor(3) as senders:
            for at, seen in enumerate(turns):
                answers: list[bool | None] = []
                while True not in answers:
                    # After a refusal the game is left as it is, so that nothing hides a loss.
                    if stop.wait(TURN_SECONDS) or False in answers:
                        return
                    self.sent = [*turns, len(self.table.moves)][at + 1]
                    sending = [senders.submit(self._send, url, seen) for _ in range(2)]
                    senders.submit(self._send, url, turns[max(at - 2, 0)]).result()
                    answers = [each.result() for each in sending]
                    self.refused += answers.count(False)
                self.confirmed.append(seen)

    def _send(self, url: str, seen: int) -> bool | None:
        with suppress(RequestException):
            return bool(confirms(self.table.send(url, seen)))
        return None

    def count(self, stored: list[dict[str, Any]]) -> Counter[str]:
        meant = [move.as_record() for move in self.table.moves[: self.sent]]
        kept = {n for n, (ours, its) in enumerate(zip(meant, stored, strict=False)) if ours == its}
        return Counter(
            confirmed_tree_moves=len(self.confirmed),
            refused=self.refused,
            lost=len(set(self.confirmed) - kept),
            doubled=len(stored) - len(kept),
        )


def count_rush(table: Any, phones: list[Any], stored: list[dict[str, Any]]) -> Counter[str]:
    """A pass counts as confirmed once the result of its hand has been shown."""
    position = rush.start(table["seed"], len(phones), table["option"])
    passes: Counter[tuple[int, int]] = Counter()
    by_elf: Counter[tuple[int, int]] = Counter()
    ended = set()
    for data in stored:
        if data["do"] == "pass":
            passes[position.shuffles, data["seat"]] += 1
            by_elf[position.shuffles, data["seat"]] += "stand_in" in data
        elif "race" in data:
            ended.add(position.shuffles)
        position = rush.apply(position, rush.RULES.parse_move(data))
    shown = set().union(*(phone.results for phone in phones))
    counts = Counter(confirmed_rush_hands=len(shown), lost=len(shown - ended))
    for seat, phone in enumerate(phones):
        for deal in phone.results:
            seen, kept = phone.passes[deal], passes[deal, seat]
            counts["confirmed_rush_moves"] += seen
            counts["lost"] += max(0, seen - kept)
            counts["doubled"] += max(0, kept - by_elf[deal, seat] - seen)
    return counts


def _in_turn(players: list[Any], url: str, stop: Event) -> None:
    for player in players:
        player.play(url, stop)


def _wait_for_a_result(players: list[Any]) -> None:
    """The worst moment for Rush: a result has only just been shown."""
    phones = [player for player in players if isinstance(player, RushPhone)]
    before = sum(len(phone.results) for phone in phones)
    wait_for(lambda: sum(len(phone.results) for phone in phones) > before, "a race", seconds=180)


def _play(server: Any, queues: list[list[Any]], kills: int, dice: Random) -> None:
    stop = Event()
    with ThreadPoolExecutor(len(queues)) as threads:
        server.start()
        playing = [threads.submit(_in_turn, queue, server.url, stop) for queue in queues]
        try:
            for kill in range(kills):
                if kill % 2:
                    time.sleep(dice.uniform(*LIFE_SECONDS))
                else:
                    _wait_for_a_result([player for queue in queues for player in queue])
                server.kill()
                server.start()
            time.sleep(LIFE_SECONDS[0])
        finally:
            stop.set()
            server.stop()
    for each in playing:
        each.result()


def run(options: Namespace) -> dict[str, object]:
    with ExitStack() as stack:
        server = Server(Path(stack.enter_context(TemporaryDirectory())) / "data")
        if options.postgres:
            server.environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
        server.command("migrate")
        # More games than there is time to finish.
        made = new_tables(server, "tree", TREE_TABLES * (4 * options.kills + 1))
        trees = [TreePlay(TreeTable(**table)) for table in made]
        tables = new_tables(server, "rush", RUSH_TABLES * (options.kills // 5 + 1), option=5)
        phones = [[RushPhone(each["slug"], token) for token in each["tokens"]] for each in tables]
        queues: list[list[Any]] = [trees[n::TREE_TABLES] for n in range(TREE_TABLES)]
        for n in range(RUSH_TABLES):
            queues += map(list, zip(*phones[n::RUSH_TABLES], strict=True))
        _play(server, queues, options.kills, Random(options.seed))
        stored, tracebacks = server.run(STORED), server.log.count("Traceback")

    counts: Counter[str] = Counter()
    for each in trees:
        counts.update(each.count(stored[each.table.slug]["moves"]))
    for table, seated in zip(tables, phones, strict=True):
        if stored[table["slug"]]["sound"]:
            counts.update(count_rush(table, seated, stored[table["slug"]]["moves"]))
    parts = ("confirmed_tree_moves", "confirmed_rush_moves", "confirmed_rush_hands", "refused")
    return {
        "database": "postgresql" if options.postgres else "sqlite",
        "kills": options.kills,
        "confirmed_moves": counts["confirmed_tree_moves"] + counts["confirmed_rush_moves"],
        "lost": counts["lost"],
        "doubled": counts["doubled"],
        "unreplayable": sum(not game["sound"] for game in stored.values()),
        **{part: counts[part] for part in parts},
        "tracebacks": tracebacks,
    }
