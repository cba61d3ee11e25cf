"""A file of a match's games, one JSON line each, so that a long run can be resumed."""

import json
from pathlib import Path

from games.bots.arena.match import Match
from games.rules.fields import Json

FORMAT = "xmas-arena/1"
GAME = {"number": int, "winner": int, "moves": list, "seconds": list}


class JournalError(Exception):
    pass


def resume(path: Path, match: Match) -> dict[int, Json]:
    """The games already played, by number. Begins the journal if there is none."""
    content = path.read_bytes() if path.exists() else b""
    if not content:
        append(path, _heading(match))
        return {}
    games = games_in(path, match)
    with path.open("r+b") as file:  # the run may have been stopped in the middle of a line
        file.truncate(content.rindex(b"\n") + 1)
    return games


def _heading(match: Match) -> Json:
    return {"format": FORMAT, "bots": list(match.bots), "seed": match.seed, "target": match.target}


def games_in(path: Path, match: Match) -> dict[int, Json]:
    """The journal's whole lines, by game number. This only reads, so the match may be running."""
    lines = path.read_bytes().split(b"\n")[:-1]
    first = _parse(lines[0]) if lines else {}
    if first.get("format") != FORMAT:
        raise JournalError(f"{path} is not an arena journal")
    if first != _heading(match):
        raise JournalError(f"{path} holds another match: {json.dumps(first)}")
    games = {}
    for number, line in enumerate(lines[1:], 2):
        game = _parse(line)
        if not all(isinstance(game.get(key), kind) for key, kind in GAME.items()):
            raise JournalError(f"line {number} of {path} is not a game")
        games[game["number"]] = game  # a later line adds forecasts to an earlier one
    return games


def match_of(path: Path) -> Match:
    with path.open("rb") as file:
        heading = _parse(file.readline())
    if heading.get("format") != FORMAT:
        raise JournalError(f"{path} is not an arena journal")
    return Match(tuple(heading["bots"]), heading["seed"], heading["target"])


def append(path: Path, line: Json) -> None:
    with path.open("ab") as file:
        file.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")


def _parse(line: bytes) -> Json:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
