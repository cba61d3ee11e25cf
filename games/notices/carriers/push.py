"""Web push: encrypted for one browser (RFC 8291), and signed with the site's key (RFC 8292)."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from email.utils import parseaddr
from functools import cache, lru_cache
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from games.core.keyfiles import write_once
from games.notices.carriers import https, smtp
from games.notices.carriers.message import Message, shorten
from games.notices.models import Route, State
from games.players import personal_links

HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
MOST_BYTES = 3993
KEPT_FOR = timedelta(days=3)  # by the push service, for a phone that is switched off
SIGNED_FOR = timedelta(hours=12)


def _private_key() -> ec.EllipticCurvePrivateKey:
    return _key_at(Path(settings.KEYS_DIR) / "push.pem")


@cache
def _key_at(path: Path) -> ec.EllipticCurvePrivateKey:
    if not path.exists():
        make_key(path)
    key = serialization.load_pem_private_key(path.read_bytes(), None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def make_key(path: Path) -> None:
    pem = ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    write_once(path, pem)


def public_key() -> str:
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_b64encode(_private_key().public_key().public_bytes(*form)).decode().rstrip("=")


def are_browser_keys(p256dh: str, auth: str) -> bool:
    try:
        point, secret = urlsafe_b64decode(p256dh + "=="), urlsafe_b64decode(auth + "==")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def send(route: Route, message: Message) -> State:
    # Imported late: pywebpush brings in all of aiohttp, which would slow every command's start.
    from pywebpush import WebPusher

    # Only its encryption is used, because its own request would follow redirects.
    pusher = WebPusher({"endpoint": route.address, "keys": dict(route.keys)})
    body = pusher.encode(payload(message, route), "aes128gcm")["body"]
    service, now = f"https://{https.host_of(route.address)}", timezone.now().timestamp()
    # Apple asks for at most one new token an hour, so one serves for half of its life.
    step = int(SIGNED_FOR.total_seconds()) // 2
    expires = (int(now) // step + 2) * step
    headers = {
        **_signed(public_key(), service, _contact(route), expires),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "Topic": _topic(route, message),
        "TTL": str(int(KEPT_FOR.total_seconds())),
        "Urgency": "high",
    }
    https.post(route.address, HOSTS, body, headers)
    return State.SENT


@lru_cache(maxsize=64)
def _signed(key: str, service: str, contact: str, expires: int) -> dict[str, str]:
    """A VAPID header. The public `key` only tells the cache which key signed it."""
    from py_vapid import Vapid

    claims = {"aud": service, "exp": expires, "sub": contact}
    return dict(Vapid(_private_key(), conf={"no-strict": True}).sign(claims))


def _contact(route: Route) -> str:
    """Apple refuses an address at localhost, so a tunnel's address is better than the sender's."""
    if route.player.site_url.startswith("https://"):
        return route.player.site_url
    return f"mailto:{parseaddr(smtp.sender())[1]}"


def _topic(route: Route, message: Message) -> str:
    """A push replaces any that still waits with the same topic (RFC 8030, section 5.4).

    The push service can read this, and a game's path is a secret. Apple decodes it as base64, for
    which 32 characters are a valid length.
    """
    about = f"{route.pk} {message.path}"
    return salted_hmac("notices.topic", about, algorithm="sha256").hexdigest()[:32]


def payload(message: Message, route: Route | None = None) -> bytes:
    first, *others = message.ranked
    body = "\n".join(filter(None, [first.body, *(notice.title for notice in others)]))
    fields = {"title": shorten(message.title, 150), "path": message.path, "lang": get_language()}
    if route:  # a browser can lose its cookies and keep its subscription
        fields["link"] = personal_links.path_for(route.player, message.path, route.device_id)
    while True:
        encoded = json.dumps({**fields, "body": body}, ensure_ascii=False).encode()
        if len(encoded) <= MOST_BYTES:
            return encoded
        body = shorten(body, len(body) * 3 // 4)
