"""Who is really at the other end, and which site sent them."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings

from xmas.server.asgi import Scope, header


def as_sent(scope: Scope) -> Scope:
    """The scope with the player's own address and scheme, as far as they can be believed."""
    # Daphne takes the root path from a header that any client can send.
    scope = {**scope, "root_path": ""}
    proto = ""
    if settings.XMAS_TRUSTED_PROXIES and scope.get("client") and _is_proxy(scope["client"][0]):
        scope["client"] = (_first_stranger(scope), 0)
        proto = header(scope, b"x-forwarded-proto").split(",")[-1].strip().lower()
    if not proto and f"https://{header(scope, b'host')}" == settings.XMAS_URL:
        proto = "https"  # a proxy that says nothing; a redirect to https would never end
    if proto == "https":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def _first_stranger(scope: Scope) -> str:
    """Each proxy adds its own peer on the right. Whatever is further left, the client typed."""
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
    """Browsers send cookies with a socket that any site opens, but always name that site."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if not origin or origin == settings.XMAS_URL:
        return True
    if scope.get("scheme") == "wss":
        return origin == f"https://{host}"
    return origin in (f"http://{host}", f"https://{host}")
