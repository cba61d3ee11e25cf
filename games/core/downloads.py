"""Files of any size, written a piece at a time so that none is ever whole in memory."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header

CHUNK = 256 * 1024
ROWS = 200  # fetched at a time. SQLite cannot prefetch for 1,000.

_json = DjangoJSONEncoder(ensure_ascii=False)


def attachment(pieces: Iterable[str], name: str, content_type: str) -> HttpResponseBase:
    """A download in UTF-8. A short one has a Content-Length, and a long one is streamed."""
    chunks = _chunks(iter(pieces), timezone.get_current_timezone_name(), translation.get_language())
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    if len(first := next(chunks, b"")) < CHUNK:
        return HttpResponse(first, content_type, headers=headers)
    return StreamingHttpResponse(chain([first], chunks), content_type, headers=headers)


def _chunks(pieces: Iterator[str], zone: str, language: str) -> Iterator[bytes]:
    while True:
        chunk = bytearray()
        # Later chunks are made after the middleware has dropped the request's zone.
        with timezone.override(zone), translation.override(language):
            for piece in pieces:
                chunk += piece.encode()
                if len(chunk) >= CHUNK:
                    break
        if not chunk:
            return
        yield bytes(chunk)


def json_pieces(value: object) -> Iterator[str]:
    """`value` as JSON. An iterator within its dictionaries becomes a list, one item at a time."""
    if isinstance(value, dict):
        yield "{"
        for index, (key, each) in enumerate(value.items()):
            yield f"{', ' if index else ''}{_json.encode(key)}: "
            yield from json_pieces(each)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for index, each in enumerate(value):
            yield (", " if index else "") + _json.encode(each)
        yield "]"
    else:
        yield _json.encode(value)


def with_lists(value: object) -> Any:
    """`value`, with each iterator that `json_pieces` would read turned into a list."""
    if isinstance(value, dict):
        return {key: with_lists(each) for key, each in value.items()}
    return list(value) if isinstance(value, Iterator) else value
