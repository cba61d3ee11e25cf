"""Print the best result of the calendar door with this seed, and four takes that reach it."""

import json
import sys
from argparse import ArgumentParser, Namespace

from games.bots.door.search import solve
from games.rules.tree import door
from xmas.commands.hint import take_in_words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("seed", metavar="SEED", help="any text")
    parser.add_argument("--json", action="store_true", help="print `best` and `moves` as one line")


def run(options: Namespace) -> int:
    try:
        best, moves = solve(door.start(options.seed))
    except UnicodeEncodeError:
        print("The seed must be UTF-8 text.", file=sys.stderr)
        return 1
    if options.json:
        print(json.dumps({"best": best, "moves": [move.as_record() for move in moves]}))
    else:
        print(f"The best is {best} VP.")
        for number, move in enumerate(moves, 1):
            print(f"{number}. {take_in_words(move)}")
    return 0
