"""Serving static files straight from the package.

URLs contain one version for all the files, as in /static/v-1a2b3c4d5e/site/site.js. Browsers cache
them for a year, and a relative import in a module or a stylesheet inherits the version.
"""

import gzip
import mimetypes
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

from xmas.server.asgi import Receive, Scope, Send, header, respond

ADDRESS = re.compile(r"(?:v-(?P<version>\w+)/)?(?P<name>.*)", re.DOTALL)
FOR_GOOD = "public, max-age=31536000, immutable"
# Windows takes these from its registry, where .js can be text/plain, which modules refuse.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@cache
def paths() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def version() -> str:
    """A hash of all the static files, so that all of a site's servers agree on it."""
    digest = sha256()
    for name, path in sorted(paths().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


@lru_cache(maxsize=1024)
def _address(name: str) -> str:
    return StaticFilesStorage().url(f"v-{version()}/{name}")


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return _address(name or "")


@dataclass(frozen=True)
class File:
    content_type: str
    etag: str
    plain: bytes
    packed: bytes | None


@lru_cache(maxsize=512)
def _load(path: Path, modified: int) -> File:
    plain = path.read_bytes()
    packed = gzip.compress(plain, mtime=0) if path.suffix not in (".png", ".woff2") else plain
    content_type = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
    etag = f'W/"{sha256(plain).hexdigest()[:16]}"'
    smaller = packed if len(packed) < len(plain) else None
    return File(content_type or "application/octet-stream", etag, plain, smaller)


def _find(name: str) -> File | None:
    if settings.DEBUG:
        paths.cache_clear()
    try:
        path = paths()[name]
        return _load(path, path.stat().st_mtime_ns)
    except (KeyError, OSError):
        return None


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    status, headers, body = _answer(scope)
    await respond(send, status, headers, b"" if scope["method"] == "HEAD" else body)


def _answer(scope: Scope) -> tuple[int, dict[str, str], bytes]:
    address = ADDRESS.fullmatch(scope["path"].removeprefix(settings.STATIC_URL))
    if scope["method"] not in ("GET", "HEAD"):
        return 405, {"allow": "GET, HEAD", "content-length": "0"}, b""
    if not address or not (file := _find(address["name"])):
        return 404, {"content-length": "0"}, b""
    # A URL with an old version is still served, for pages from before an upgrade, but not cached.
    current = address["version"] == version() and not settings.DEBUG
    headers = {
        "cache-control": FOR_GOOD if current else "no-cache",
        "etag": file.etag,
        "vary": "Accept-Encoding",
    }
    if file.etag in header(scope, b"if-none-match"):
        return 304, headers, b""
    body = file.plain
    if file.packed and "gzip" in header(scope, b"accept-encoding"):
        body, headers["content-encoding"] = file.packed, "gzip"
    headers |= {
        "content-type": file.content_type,
        "content-length": str(len(body)),
        "x-content-type-options": "nosniff",
    }
    return 200, headers, body
