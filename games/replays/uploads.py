"""Checking an uploaded record, and storing only what its replay needs."""

import json
import zlib
from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.core.text import one_line
from games.players.models import AVATARS, NAME_LENGTH
from games.replays.frames import Source, replay_class
from games.replays.models import Upload
from games.rules import records
from games.rules.errors import BadRecordError
from games.rules.records import Record
from games.tables.sitters import Sitter

MEGABYTES = 5
MOST_BYTES = MEGABYTES * 1024 * 1024
LONGEST_SEED = 1_000
KEPT_FOR = timedelta(hours=24)
MOST_KEPT = 200

TOO_LONG = gettext_noop("the game is too long to show here: the limit is %(limit)s moves")


def keep(content: bytes) -> Upload:
    """Check and store an upload, or raise RulesError. Only the newest MOST_KEPT are kept."""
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
    replay = replay_class(record.game)
    if len(record.moves) > replay.most_moves:
        raise BadRecordError(TOO_LONG, limit=replay.most_moves)
    replay.check_upload(record)
    return record


def _tidy(record: Record) -> Record:
    players = tuple(
        one_line(name[: NAME_LENGTH + 3]) or str(seat)
        for seat, name in enumerate(record.players, 1)
    )  # the + 3 leaves room for the number that tells equal names apart
    replay = replay_class(record.game)
    moves = tuple(replay.tidy_move(record, move) for move in record.moves)
    return replace(record, players=players, moves=moves)
