"""What `xmas serve` prints once it is listening."""

import io
import sys

import segno
from django.conf import settings
from django.db import connection

from games.core.addresses import is_local, lan_addresses, site_url

EVERY_ADDRESS = ("0.0.0.0", "::")


def served_urls(host: str, port: int) -> list[str]:
    hosts = (lan_addresses() or ["127.0.0.1"]) if host in EVERY_ADDRESS else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def where_data_is() -> str:
    if connection.vendor == "sqlite":
        return f"Data is in {settings.DATA_DIR}"
    name = connection.settings_dict["NAME"]
    return f"Data is in the PostgreSQL database {name}, and the keys are in {settings.KEYS_DIR}"


def banner(lan: bool) -> str:
    first, *others = settings.SERVED_URLS
    lines = [where_data_is(), f"Open {site_url()}"]
    if settings.XMAS_URL:
        lines.append(f"Listening on {first}")
    elif lan and is_local(first):
        lines.append("This machine is on no network. Join the Wi-Fi, then start Xmas again.")
    elif is_local(first):
        lines.append("Only this machine can open it. For phones on your Wi-Fi, add --lan.")
        lines.append(f"For players far away, point an https tunnel at {first} and open its link.")
    if lan and not is_local(site_url()):
        lines += ["", _qr_code(site_url()), "Scan this with a phone on the same Wi-Fi."]
        lines += [f"If that does not open, try {url}" for url in others]
        lines.append("If nothing opens, let Python through the firewall, and avoid guest Wi-Fi.")
    if settings.XMAS_URL and not settings.XMAS_SMTP_URL:
        lines.append("Mail is only written to the data folder. To send it, set XMAS_SMTP_URL.")
    if settings.SECURE_SSL_REDIRECT and not (settings.XMAS_TRUSTED_PROXIES or is_local(first)):
        lines.append(
            "Warning: if your proxy is on another machine, all players share its rate limits. "
            "Name it, as in XMAS_TRUSTED_PROXIES=10.0.0.0/8"
        )
    if settings.DEBUG:
        lines.append("Warning: XMAS_DEBUG is on, so error pages show secrets and hands.")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _qr_code(url: str) -> str:
    drawn = io.StringIO()
    blocks_fit = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(drawn, border=2, compact=blocks_fit)
    rows = drawn.getvalue().splitlines()
    if blocks_fit and sys.stdout.isatty():  # on a light theme it would come out as a negative
        rows = [f"\x1b[97;40m{row}\x1b[0m" for row in rows]
    return "\n".join(rows)
