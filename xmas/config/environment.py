"""Settings from environment variables. A bad value raises a one-line error that gives the fix."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from games.core.text import trimmed

HOST_AND_PORT = re.compile(r"([a-z0-9.-]+|\[[a-f0-9:.]+\])(:\d+)?")  # Django refuses any other
QUOTES = "\"'“”„‘’"
# What a shell would have dealt with: a variable, a comment, or a quote.
SHELL_SYNTAX = re.compile(rf"\$[{{A-Za-z_]|%[A-Za-z_]+%|\s#|^[{QUOTES}]|[{QUOTES}]$")

_known: set[str] = set()


class SetupError(Exception):
    """A one-line message for the operator. It never repeats a value that may hold a password."""


def text(name: str) -> str:
    """A setting, without the quotes that `docker --env-file` and Windows's `set` leave on."""
    _known.add(name)
    value = trimmed(os.environ.get(name, ""))
    if len(value) > 1 and value[0] in QUOTES and value[-1] in QUOTES:
        return trimmed(value[1:-1])
    return value


def unknown_names() -> list[str]:
    """XMAS_ variables that are set but never read. A mistyped XMAS_INVITE_ONLY must be noticed."""
    ours = (name for name in os.environ if trimmed(name).upper().startswith("XMAS_"))
    return sorted(name for name in ours if name not in _known)


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise SetupError(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def seconds(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or len(value) > 7:
        raise SetupError(f"{name} must be a number of seconds, such as {default}, not {value!r}.")
    return int(value)


def port(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or len(value) > 5 or not 0 < int(value) < 65536:
        raise SetupError(f"{name} must be a number from 1 to 65535, not {value!r}.")
    return int(value)


def path(name: str) -> str:
    """A folder's path. Almost any text is one, so a mistake would quietly start an empty site."""
    value, given = text(name), os.environ.get(name, "").strip()
    if given != value and os.path.isdir(os.path.join(given, "keys")):
        raise SetupError(
            f"{name} must not have quotes. An earlier start kept them, and put its data in "
            f"{os.path.abspath(given)}. Move that folder to {value}, then start again."
        )
    if SHELL_SYNTAX.search(value) and not os.path.isdir(value):
        raise SetupError(
            f"{name} must be a plain path such as /srv/xmas, with no variable, comment or stray "
            f"quote, not {value!r}."
        )
    return value


def url(name: str, schemes: tuple[str, ...], example: str, needs_host: bool = True) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0 and (parts.hostname or not needs_host)
    except ValueError:
        valid = False
    if value and (not valid or "#" in value):
        advice = " Percent-encode any / ? # or @ in the password." if "@" in value else ""
        raise SetupError(f"{name} must look like {example}, with nothing after it.{advice}")
    return value


def public_url() -> str:
    """XMAS_URL as a browser would write it in an Origin header."""
    example = "https://xmas.example.org"
    if not (value := url("XMAS_URL", ("http", "https"), example)):
        return ""
    parts = urlsplit(value)
    if parts.path.strip("/") or parts.query or "@" in parts.netloc:
        raise SetupError(f"XMAS_URL must be a host name of its own with no path, like {example}.")
    if not value.isascii() or " " in value:
        raise SetupError("XMAS_URL must be plain ASCII with no spaces. Use the name's xn-- form.")
    if not HOST_AND_PORT.fullmatch(parts.netloc.lower()):
        raise SetupError("XMAS_URL must have only letters, digits, dots and hyphens in its host.")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError:
        raise SetupError(f"{name} must list IP addresses, like 127.0.0.1,10.0.0.0/8.") from None


def require_extra(extra: str, module: str, needed_by: str) -> None:
    if find_spec(module) is None:
        raise SetupError(
            f"{needed_by} needs the `{extra}` extra. In the Xmas source folder, run: "
            f"scripts/setup {extra} (or: pip install '.[{extra}]')"
        )
