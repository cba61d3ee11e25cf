"""Finding a client's real address and scheme behind proxies, and checking a socket's Origin."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings

from xmas.server.asgi import Scope, header


def as_sent(scope: Scope) -> Scope:
    """The scope with the client's own address and scheme, from trusted proxies' headers."""
    # Daphne takes the root path from a header that any client can send.
    scope = {**scope, "root_path": ""}
    proto = ""
    if settings.XMAS_TRUSTED_PROXIES and scope.get("client") and _is_proxy(scope["client"][0]):
        scope["client"] = (_forwarded_client(scope), 0)
        proto = header(scope, b"x-forwarded-proto").split(",")[-1].strip().lower()
    if not proto and f"https://{header(scope, b'host')}" == settings.XMAS_URL:
        proto = "https"  # the proxy sent no scheme, and a redirect to https would loop
    if proto == "https":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def _forwarded_client(scope: Scope) -> str:
    """The rightmost address in X-Forwarded-For that is not a trusted proxy.

    Each proxy appends its own peer, so anything further left could be forged by the client.
    """
    client: str = scope["client"][0]
    for hop in reversed(header(scope, b"x-forwarded-for").split(",")):
        try:
            client = str(ip_address(hop.strip()))
        except ValueError:
            break
        if not _is_proxy(client):
            break
    return client


def _is_proxy(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.XMAS_TRUSTED_PROXIES)


def is_from_this_site(scope: Scope) -> bool:
    """Check a socket's Origin, since browsers send cookies whichever site opens the socket."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if not origin or origin == settings.XMAS_URL:
        return True
    if scope.get("scheme") == "wss":
        return origin == f"https://{host}"
    return origin in (f"http://{host}", f"https://{host}")
