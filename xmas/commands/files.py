"""Shared by `xmas replay` and `xmas hint`: printing one line for each record file."""

import json
import os
import sys
from collections.abc import Callable, Iterable

from games.rules import records
from games.rules.errors import IllegalMoveError, RulesError
from games.rules.fields import Json


def read_file(path: str) -> records.Record:
    with open(path, "rb") as file:
        return records.read(file.read(records.MAX_BYTES + 1))


def answer_each(
    paths: Iterable[str],
    answer: Callable[[records.Record], Json],
    in_words: Callable[[records.Record, Json], str],
    as_json: bool,
) -> int:
    """Print each file's answer or why it was refused, and return the exit status."""
    status = 0
    for path in paths:
        try:
            record = read_file(path)
            line = answer(record)
            words = in_words(record, line)
        except (OSError, RulesError) as error:
            status, line = 1, _refusal(error)
            words = f"refused: {line['error']}"
        try:
            print(json.dumps(line) if as_json else _one_line(f"{path}: {words}"), flush=True)
        except BrokenPipeError:  # as with `| head`; Python would try the pipe again on exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
    return status


def _refusal(error: OSError | RulesError) -> Json:
    if isinstance(error, OSError):
        return {"error": f"cannot read the file: {error.strerror}"}
    if isinstance(error, IllegalMoveError) and error.number:
        return {"error": f"move {error.number} is illegal: {error}", "move": error.number}
    return {"error": str(error)}


def _one_line(text: str) -> str:
    """Replace control characters, so that a name in a file cannot control the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
