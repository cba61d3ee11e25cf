"""Check game records and print where they end."""

from argparse import ArgumentParser, Namespace

from games.rules.fields import Json
from games.rules.records import Record
from xmas.commands.files import answer_each


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(options: Namespace) -> int:
    return answer_each(options.files, Record.summary, _in_words, options.json)


def _in_words(record: Record, end: Json) -> str:
    key, label = ("vp", "VP") if record.game == "tree" else ("lives", "lives")
    scores = ", ".join(f"{name} {n}" for name, n in zip(record.players, end[key], strict=True))
    if end["over"]:
        state = f"{record.players[end['places'].index(1)]} won"
    elif record.game == "tree":
        state = f"{record.players[end['turn']]} is to play"
    else:
        state = f"{record.players[end['dealer']]} is dealing"
    return f"Christmas {record.game.title()}, move {len(record.moves)}: {state} ({label}: {scores})"
