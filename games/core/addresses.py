"""The addresses at which others can reach this site."""

from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

LONGEST_URL = 300  # a host name has at most 253 characters


def site_url() -> str:
    """The base URL for links sent elsewhere. It ignores the Host header, which can be forged."""
    return str(settings.XMAS_URL or settings.SERVED_URLS[0])


def share_urls(request: HttpRequest) -> list[str]:
    """The base URLs to offer to other devices in a link or a QR code, best first."""
    if public := settings.XMAS_URL or tunnel_url(request):
        return [public]
    here = f"{request.scheme}://{request.get_host()}"
    reachable = [url for url in (here, *settings.SERVED_URLS) if not is_local(url)]
    return list(dict.fromkeys(reachable)) or [here]


def tunnel_url(request: HttpRequest) -> str | None:
    """The https address that this request was made to, if the site was told of none."""
    if settings.XMAS_URL or not request.is_secure():
        return None
    here = f"https://{request.get_host()}"
    return None if len(here) > LONGEST_URL or is_local(here) else here


def is_local(url: str) -> bool:
    """Whether only this machine can open `url`."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those that home routers hand out first."""
    found = {
        ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = sorted(str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local)
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def client_address(request: HttpRequest) -> str:
    return counted_address(str(request.META.get("REMOTE_ADDR", "")))


def counted_address(given: str) -> str:
    """The IP address that rate limits count by. An IPv6 client has a whole /64, so that is used."""
    try:
        address = IPv6Address(given.partition("%")[0])
    except ValueError:
        return given
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
