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
    words, players = record.rules.words, record.players
    scores = ", ".join(f"{name} {n}" for name, n in zip(players, end[words.score_key], strict=True))
    if end["over"]:
        state = f"{players[end['places'].index(1)]} won"
    else:
        state = f"{players[end[words.seat_key]]} {words.seat_verb}"
    return f"{words.title}, move {len(record.moves)}: {state} ({words.score_label}: {scores})"
