"""HTTPS requests to URLs that players supply. Only hosts on an allow-list are contacted."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta

import requests
from django.conf import settings

from games.notices.carriers.message import UndeliveredError
from games.notices.models import Trouble

TIMEOUT = 10  # seconds, to connect and then to answer
LONGEST_ADDRESS = 2000
TROUBLES = {404: Trouble.GONE, 410: Trouble.GONE, 429: Trouble.DELAYED, 503: Trouble.DELAYED}
BAD_MESSAGE = (400, 413)
# Much stricter than the URL standard, so that two parsers cannot disagree about the host.
ADDRESS = re.compile(
    r"https://(?P<host>[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*)(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<path>/[A-Za-z0-9._~!$&'()*+,;=:@%/?-]*)"
)


def host_of(url: str) -> str:
    """The host, with its port unless that is 443; or "" if `url` is no plain HTTPS address."""
    found = ADDRESS.fullmatch(url) if len(url) <= LONGEST_ADDRESS else None
    if found is None:
        return ""
    host, port = found["host"].lower(), int(found["port"] or 443)
    return host if port == 443 else f"{host}:{port}"


def is_allowed(url: str, service_hosts: Iterable[str]) -> bool:
    host = host_of(url)
    added = (entry.lower().removesuffix(":443") for entry in settings.XMAS_NOTICE_HOSTS)
    return bool(host) and any(
        host.endswith(entry[1:]) if entry.startswith("*.") else host == entry
        for entry in (*service_hosts, *added)
    )


def post(url: str, service_hosts: Iterable[str], body: bytes, headers: Mapping[str, str]) -> None:
    # Checked at every use, since the operator may have taken a host off the list.
    if not is_allowed(url, service_hosts):
        raise UndeliveredError(Trouble.NOT_ALLOWED, host_of(url))
    try:
        # Streamed and never read: the status says enough, and a body could be endless.
        with requests.post(
            url, body, headers=headers, timeout=TIMEOUT, allow_redirects=False, stream=True
        ) as response:
            status, wait = response.status_code, response.headers.get("Retry-After", "")
    except requests.RequestException as error:
        # Drop the exception's text, because it contains the URL, which is a secret.
        raise UndeliveredError(Trouble.UNREACHABLE, type(error).__name__) from None
    if not 200 <= status < 300:
        seconds = int(wait) if re.fullmatch("[0-9]{1,6}", wait) else 0
        trouble = TROUBLES.get(status, Trouble.REFUSED)
        raise UndeliveredError(
            trouble, f"HTTP {status}", timedelta(seconds=seconds), status in BAD_MESSAGE
        )
