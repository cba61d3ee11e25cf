"""Play seeded games of Christmas Tree between bots, with seats rotated, and print the figures."""

import json
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from games.bots.arena import journal
from games.bots.arena.figures import calibration, calibration_in_words, figures
from games.bots.arena.match import Match, estimate, forecasts, play
from games.bots.tree import BOTS
from games.rules.fields import Json
from games.rules.tree import DEFAULT_TARGETS, RULES

INTERRUPTED = 130
PROGRESS_EVERY = 0.2, 10.0  # seconds, on a terminal and in a log


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", choices=BOTS, metavar="BOT", help=f"2 to 5 of: {', '.join(BOTS)}")
    add("--games", type=_positive, default=100, help="how many, in all (100)")
    add("--seed", default="1", help="the same seed plays the same games (1)")
    add("--target", type=int, choices=RULES.option_range, metavar="VP", help="from 3 to 20")
    add("--resume", type=Path, metavar="FILE", help="keep the games in FILE, and go on from it")
    add("--calibrate", action="store_true", help="compare the coach's chances with the outcomes")
    add("--json", action="store_true", help="print the figures as one line of JSON")


def run(options: Namespace) -> int:
    seats = len(options.bots)
    if seats not in RULES.seats:
        return _refuse(f"name 2 to 5 bots, one for each seat, not {seats}")
    match = Match(tuple(options.bots), options.seed, options.target or DEFAULT_TARGETS[seats])
    try:
        games = _play_all(match, options)
    except (journal.JournalError, OSError) as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        kept = "The same command goes on." if options.resume else "--resume FILE keeps the games."
        print(f"\nStopped. {kept}", file=sys.stderr)
        return INTERRUPTED
    result = figures(match, games)
    if options.calibrate:
        made = [forecast for game in games for forecast in forecasts(match, game)]
        result["calibration"] = calibration(made, seats)
    print(json.dumps(result) if options.json else "\n".join(_in_words(result)))
    return 0


def _play_all(match: Match, options: Namespace) -> list[Json]:
    kept = journal.resume(options.resume, match) if options.resume else {}
    games, progress = [], _Progress(options.games)
    for number in range(options.games):
        game = kept.get(number) or play(match, number)
        if options.calibrate and "estimates" not in game:
            game = {**game, "estimates": estimate(match, game)}
        fresh = game is not kept.get(number)
        if fresh and options.resume:
            journal.append(options.resume, game)
        games.append(game)
        progress.show(number + 1, fresh)
    return games


class _Progress:
    def __init__(self, games: int) -> None:
        self.games, self.played = games, 0
        self.began = self.shown = time.monotonic()
        self.live = sys.stderr.isatty()

    def show(self, done: int, fresh: bool) -> None:
        self.played += fresh
        now, last = time.monotonic(), done == self.games
        if not last and not (fresh and now - self.shown >= PROGRESS_EVERY[not self.live]):
            return
        self.shown, line = now, f"{done} of {self.games} games"
        if not last:
            left = round((now - self.began) / self.played * (self.games - done))
            line += f", about {left // 60}:{left % 60:02} to go"
        end = "\r" if self.live and not last else "\n"
        print(line.ljust(50 * self.live), end=end, file=sys.stderr, flush=True)


def _in_words(result: Json) -> list[str]:
    lines = [
        "{games} games to {target} VP from seed {seed}, {turns} turns on average".format(**result),
        "",
        "bot            wins    rate  95% interval     CPU ms a move  slowest",
    ]
    for bot in result["bots"]:
        name = bot["name"] + (f" x {bot['seats']}" if bot["seats"] > 1 else "")
        times = f"{bot['seconds_per_move'] * 1000:14.2f}{bot['slowest_move'] * 1000:9.0f}"
        lines.append(f"{name:<13}{_rate(bot)}{times}")
    lines += ["", *(f"seat {seat['seat']:<8}{_rate(seat)}" for seat in result["seats"])]
    if checked := result.get("calibration"):
        lines += ["", *calibration_in_words(checked)]
    return lines


def _rate(row: Json) -> str:
    low, high = row["interval"]
    return f"{row['wins']:6}{row['rate']:8.1%}  {low:6.1%} to {high:6.1%}"


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _refuse(why: str) -> int:
    print(f"xmas arena: {why}", file=sys.stderr)
    return 2
