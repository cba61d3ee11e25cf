"""Game records, each one JSON file: reading, writing and replaying them."""

import json
from dataclasses import dataclass
from typing import Any

from games.rules.contract import FIRST_VERSION, Rules
from games.rules.errors import BadRecordError
from games.rules.errors import gettext_noop as _
from games.rules.fields import Json, is_whole
from games.rules.registry import BY_GAME
from games.rules.shuffle import commitment

FORMAT = "xmas-record/1"
MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024


@dataclass(frozen=True)
class Record:
    game: str
    option: int  # the value of the option named by `rules.option`, such as Tree's target
    players: tuple[str, ...]
    seed: str
    moves: tuple[Any, ...]  # unparsed: a malformed move is found only when it is played
    version: int = FIRST_VERSION  # of the rules

    @property
    def rules(self) -> Rules[Any, Any]:
        return BY_GAME[self.game][self.version]

    def start(self) -> Any:
        return self.rules.start(self.seed, len(self.players), self.option)

    def end(self) -> Any:
        """The position after the last move. Raises IllegalMoveError."""
        return self.rules.play(self.start(), self.moves)

    def summary(self) -> Json:
        return self.rules.summary(self.end())

    def as_json(self) -> Json:
        return {
            "format": FORMAT,
            "game": self.game,
            "rules": {"version": self.version, self.rules.option: self.option},
            "players": list(self.players),
            "seed": self.seed,
            "commitment": commitment(self.seed),
            "moves": list(self.moves),
        }


def read(content: bytes) -> Record:
    """Parse a record or raise BadRecordError. Callers need read only MAX_BYTES + 1 bytes."""
    if len(content) > MAX_BYTES:
        raise BadRecordError(_("the file is larger than %(limit)s MB"), limit=MAX_MEGABYTES)
    data = _decode(content)
    if not isinstance(data, dict) or "format" not in data:
        raise BadRecordError(_('this is not a game record: it has no "format"'))
    if data["format"] != FORMAT:
        raise BadRecordError(
            _("unknown format version %(found)s: this program reads %(known)s"),
            found=_quote(data["format"]),
            known=FORMAT,
        )
    rules = _rules(data.get("game"), data.get("rules"))
    players = _players(data.get("players"), rules)
    option = _option(data["rules"], rules, len(players))
    seed = _seed(data)
    if not isinstance(data.get("moves"), list):
        raise BadRecordError(_('"%(key)s" must be a list'), key="moves")
    return Record(rules.name, option, players, seed, tuple(data["moves"]), rules.version)


def _decode(content: bytes) -> object:
    try:
        # The json module tells UTF-8, -16 and -32 apart, with or without a byte-order mark.
        text = content.decode(json.detect_encoding(content))
        if not text.strip():
            raise BadRecordError(_("the file is empty"))
        return json.loads(text)
    except UnicodeDecodeError:
        raise BadRecordError(_("the file is not text in UTF-8 or UTF-16")) from None
    except json.JSONDecodeError as error:
        raise BadRecordError(
            _("the file is not valid JSON, at line %(line)s, column %(column)s"),
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError):
        raise BadRecordError(_("the JSON is nested too deeply or has too long a number")) from None


def _quote(value: object) -> str:
    return "(…)" if isinstance(value, list | dict) else json.dumps(value)[:40]


def _is_text(value: object) -> bool:
    # JSON can escape half of a surrogate pair, which UTF-8 cannot hold.
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value


def _players(players: object, rules: Rules[Any, Any]) -> tuple[str, ...]:
    if not isinstance(players, list) or not all(map(_is_text, players)):
        raise BadRecordError(_('"players" must be a list of names'))
    if len(players) not in rules.seats:
        raise BadRecordError(
            _("this game is for %(least)s to %(most)s players, not %(count)s"),
            least=rules.seats[0],
            most=rules.seats[-1],
            count=len(players),
        )
    return tuple(players)


def _rules(game: object, options: object) -> Rules[Any, Any]:
    if not isinstance(game, str) or game not in BY_GAME:
        words = _('"%(key)s" must be one of: %(allowed)s')
        raise BadRecordError(words, key="game", allowed=", ".join(BY_GAME))
    if not isinstance(options, dict) or "version" not in options:
        raise BadRecordError(_('"rules" must be an object with a "version"'))
    if not is_whole(options["version"]):
        raise BadRecordError(_('"version" must be a whole number, with no quotes or decimal point'))
    if options["version"] not in BY_GAME[game]:
        raise BadRecordError(
            _("unknown rules version %(found)s: this program plays version %(known)s"),
            found=_quote(options["version"]),
            known=", ".join(map(str, BY_GAME[game])),
        )
    return BY_GAME[game][options["version"]]


def _option(options: Json, rules: Rules[Any, Any], seats: int) -> int:
    option = options.get(rules.option, rules.default_option(seats))
    if not is_whole(option) or option not in rules.option_range:
        raise BadRecordError(
            _('"%(key)s" must be a whole number from %(least)s to %(most)s'),
            key=rules.option,
            least=rules.option_range[0],
            most=rules.option_range[-1],
        )
    return option


def _seed(data: Json) -> str:
    if not _is_text(data.get("seed")):
        raise BadRecordError(_('"seed" must be text'))
    seed: str = data["seed"]
    if "commitment" in data:
        promised = data["commitment"]
        if not isinstance(promised, str) or promised.lower() != commitment(seed):
            raise BadRecordError(_("the commitment does not match the seed"))
    return seed
