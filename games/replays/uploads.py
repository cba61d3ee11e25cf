"""Checking a record that someone brings, and keeping no more of it than a replay needs."""

import json
import zlib
from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.players.models import AVATARS, NAME_LENGTH
from games.players.names import one_line
from games.replays.frames import Source
from games.replays.models import Upload
from games.rules import records
from games.rules.errors import BadRecordError
from games.rules.fields import Json
from games.rules.records import Record
from games.rush.recorded_hands import hands_of, race_in, time_in
from games.tables.sitters import Sitter

MEGABYTES = 5
MOST_BYTES = MEGABYTES * 1024 * 1024
MOST_MOVES = {"tree": 500, "rush": 50_000}
MOST_HANDS = 200
LONGEST_HAND = 5_000
LONGEST_SEED = 1_000
LONGEST_SONG = 60
KEPT_FOR = timedelta(hours=24)
MOST_KEPT = 200

TOO_LONG = gettext_noop("the game is too long to show here: the limit is %(limit)s moves")


def keep(content: bytes) -> Upload:
    """Raises RulesError. The oldest uploads make room for this one."""
    record = _tidy(_checked(content))
    text = json.dumps(record.as_json(), separators=(",", ":"))
    upload = Upload.objects.create(packed=zlib.compress(text.encode()))
    oldest = Upload.objects.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:]
    Upload.objects.filter(pk__in=list(oldest)).delete()
    return upload


def current() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__gt=timezone.now() - KEPT_FOR)


def forget_old() -> None:
    Upload.objects.exclude(pk__in=current()).delete()


def source_of(upload: Upload) -> Source:
    record = records.read(zlib.decompress(upload.packed))
    faces = zip(record.players, AVATARS, strict=False)
    return Source(record, tuple(Sitter(seat, *each) for seat, each in enumerate(faces)))


def _checked(content: bytes) -> Record:
    if len(content) > MOST_BYTES:
        raise BadRecordError(gettext_noop("the file is larger than %(limit)s MB"), limit=MEGABYTES)
    record = records.read(content)
    if len(record.seed) > LONGEST_SEED:
        words = gettext_noop("the seed is longer than %(limit)s characters")
        raise BadRecordError(words, limit=LONGEST_SEED)
    if len(record.moves) > MOST_MOVES[record.game]:
        raise BadRecordError(TOO_LONG, limit=MOST_MOVES[record.game])
    # Shuffling is the dearest step, so it is counted as the record is played.
    for position in record.rules.positions(record.start(), record.moves):
        if record.game == "rush" and position.shuffles > MOST_HANDS:
            words = gettext_noop("the game is too long to show here: the limit is %(limit)s hands")
            raise BadRecordError(words, limit=MOST_HANDS)
    if record.game == "rush" and any(len(hand.moves) > LONGEST_HAND for hand in hands_of(record)):
        words = gettext_noop("a hand is too long to show here: the limit is %(limit)s moves")
        raise BadRecordError(words, limit=LONGEST_HAND)
    return record


def _tidy(record: Record) -> Record:
    players = tuple(
        _short(name, NAME_LENGTH + 3) or str(seat) for seat, name in enumerate(record.players, 1)
    )  # with room for a namesake's number
    moves = tuple(_tidy_move(record, move) for move in record.moves)
    return replace(record, players=players, moves=moves)


def _tidy_move(record: Record, move: Json) -> Json:
    kept: Json = record.rules.parse_move(move).as_record()
    if "say" in kept:
        kept["say"] = _short(kept["say"], LONGEST_SONG) or "…"
    for key in ("t", "ms"):
        if (ms := time_in(move, key)) is not None:
            kept[key] = ms
    if move.get("stand_in") is True:
        kept["stand_in"] = True
    if move["do"] != "pass" and (race := race_in(move, len(record.players))):
        kept["race"] = [each._asdict() for each in race]
    return kept


def _short(text: str, length: int) -> str:
    return one_line(text[:length])
