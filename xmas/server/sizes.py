"""Size limits on requests and sockets. docs/hosting/settings.md lists them."""

from django.urls import Resolver404, resolve

from games.replays.uploads import MOST_BYTES

KB = 1024
BODY = 128 * KB
# The margin lets a slightly oversized file reach the form, which gives a better error.
UPLOAD_BODY = MOST_BYTES + 1024 * KB
UPLOAD_VIEWS = ("replays:upload",)

SOCKET_MESSAGE = 16 * KB
SOCKET_UNREAD_MESSAGES = 1000  # from a client, waiting for their consumer
SOCKET_UNSENT = 1024 * KB  # for a client, beyond what the operating system holds


def is_too_big(path: str, length: int) -> bool:
    if length <= BODY:
        return False
    try:
        return length > UPLOAD_BODY or resolve(path).view_name not in UPLOAD_VIEWS
    except Resolver404:
        return True


def declared_length(content_length: str) -> int:
    return int(content_length[:18]) if content_length.isdecimal() else 0
