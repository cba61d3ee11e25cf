"""A client's real address, scheme and host behind a proxy or tunnel, and a socket's Origin."""

import logging
import re
from collections.abc import Sequence
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings

from xmas.server.asgi import Scope, header

logger = logging.getLogger(__name__)

Networks = Sequence[IPv4Network | IPv6Network]

THIS_MACHINE = (ip_network("127.0.0.0/8"), ip_network("::1"))
LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:(?P<port>\d+))?")
WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def as_sent(scope: Scope) -> Scope:
    """The scope with the client's own address, scheme and host, from trusted proxies' headers."""
    # Daphne takes the root path from a header that any client can send.
    scope = {**scope, "root_path": ""}
    proxies = settings.XMAS_TRUSTED_PROXIES or (THIS_MACHINE if _claims_a_tunnel(scope) else ())
    proto = ""
    if proxies and scope.get("client") and _is_among(_address(scope["client"][0]), proxies):
        others = [each for each in scope["headers"] if each[0] != b"host"]
        scope["headers"] = [*others, (b"host", _forwarded_host(scope).encode("latin-1"))]
        scope["client"] = (_forwarded_client(scope, proxies), 0)
        proto = _last(scope, b"x-forwarded-proto")
    secure_site = f"https://{header(scope, b'host')}"
    if not proto and secure_site in (settings.XMAS_URL, header(scope, b"origin")):
        proto = "https"  # the proxy sent no scheme: forms would be refused, or a redirect loop
    if proto == "https":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def _claims_a_tunnel(scope: Scope) -> bool:
    """Whether the request says that it was made by https, to an address other than this port."""
    secure = _last(scope, b"x-forwarded-proto") == "https"
    return secure and not _is_this_port(_forwarded_host(scope), scope)


def _is_this_port(host: str, scope: Scope) -> bool:
    local = LOCAL_HOST.fullmatch(host)
    _host, port = scope.get("server") or (None, None)
    return local is not None and local["port"] in (None, str(port))


def _last(scope: Scope, name: bytes) -> str:
    return header(scope, name).rpartition(",")[2].strip().lower()


def _forwarded_host(scope: Scope) -> str:
    """X-Forwarded-Host counts only if the proxy rewrote Host. Others pass on the client's own."""
    host = header(scope, b"host")
    return (_last(scope, b"x-forwarded-host") or host) if _is_this_port(host, scope) else host


def _forwarded_client(scope: Scope, proxies: Networks) -> str:
    """The rightmost address in X-Forwarded-For that is not a trusted proxy.

    Each proxy appends its own peer, so anything further left could be forged by the client.
    """
    client: str = scope["client"][0]
    for hop in reversed(header(scope, b"x-forwarded-for").replace(",", " ").split()):
        if (address := _address(hop)) is None:
            _warn_of_unreadable_header()
            break
        client = str(address)
        if not _is_among(address, proxies):
            break
    return client


@cache  # once is enough, since a proxy writes every header in the same way
def _warn_of_unreadable_header() -> None:
    logger.warning(
        "The proxy's X-Forwarded-For does not end in an IP address, so its players share one "
        "address's rate limits. Have it send addresses such as 203.0.113.3."
    )


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Read an address, with or without the port that some proxies add."""
    text = text.strip('"')
    if ported := WITH_PORT.fullmatch(text):
        text = ported[1] or ported[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_among(address: IPv4Address | IPv6Address | None, networks: Networks) -> bool:
    return address is not None and any(address in network for network in networks)


def is_from_this_site(scope: Scope) -> bool:
    """Check a socket's Origin, since browsers send cookies whichever site opens the socket."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if not origin or origin == settings.XMAS_URL:
        return True
    if scope.get("scheme") == "wss":
        return origin == f"https://{host}"
    return origin in (f"http://{host}", f"https://{host}")
