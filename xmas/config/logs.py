"""Hiding secrets in the log, so that a player may read it or paste it into a bug report."""

import logging
import re

HIDDEN = "[hidden]"
SECRETS = re.compile(
    r"""
      (?<=://)[^/\s]+(?=@)                                     # a password in an address
    | \b[0-9a-f]{32,}\b                                        # a seed or a hash
    | (?<![a-zA-Z0-9_])[a-km-np-z2-9]{16}(?![a-zA-Z0-9_])      # a slug
    | (?<![\w-])(?=[\w-]*\d)(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{20,}  # a token
    """,
    re.VERBOSE | re.ASCII,
)


def without_secrets(text: str) -> str:
    return SECRETS.sub(HIDDEN, text)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if request := getattr(record, "request", None):
            _name_route_for_path(record, request)
        error = record.exc_info[1] if record.exc_info else None
        if type(error).__module__ == "redis.exceptions":  # an outage needs no traceback
            record.exc_text = f"Redis is not answering: {error}"
        return without_secrets(super().format(record))


def _name_route_for_path(record: logging.LogRecord, request: object) -> None:
    """Log the matched URL pattern in place of the path, which may hold a secret in any format."""
    path = getattr(request, "path", "")
    match = getattr(request, "resolver_match", None)
    route = f"/{match.route}" if match else HIDDEN
    if isinstance(record.args, tuple):
        escaped = path.encode("unicode_escape").decode("ascii")  # as Django logs it
        record.args = tuple(route if arg in (path, escaped) else arg for arg in record.args)
