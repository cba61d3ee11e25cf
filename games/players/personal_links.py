"""Links to a game that are sent to one player alone, by e-mail or push.

A link is signed, not stored. Its signature covers the game and `Player.link_salt`, so a new salt
revokes all of a player's links at once.
"""

import re
from datetime import timedelta
from urllib.parse import urlencode
from uuid import uuid4

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from games.players.models import Player
from games.players.signals import personal_links_revoked

LIFETIME = timedelta(days=7)  # the longest that a turn of Tree may take
GAME_PATH = re.compile(r"/g/(\w+)/")


def _signer(player: Player, slug: str) -> TimestampSigner:
    return TimestampSigner(salt=f"players.link {slug} {player.link_salt}", sep=".")


def path_for(player: Player, path: str, device_id: int | None = None) -> str:
    """The player's own link to `path`, or `path` itself if that is not one of a game's pages.

    Give `device_id` for a push, which stays on its device after the player has signed out there.
    """
    if not (found := GAME_PATH.match(path)):
        return path
    game_path, slug = found[0], found[1]
    token = _signer(player, slug).sign(f"{player.pk}.{device_id or 0}")
    link = reverse("continue_as", args=[slug, token])
    return link if path == game_path else f"{link}?{urlencode({'next': path})}"


def claimed_id(token: str) -> int:
    """The id of the player whom the token names, or 0. It proves nothing: see `is_valid`."""
    text = token.partition(".")[0]
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def is_valid(token: str, player: Player, slug: str) -> bool:
    try:
        signed = _signer(player, slug).unsign(token, max_age=LIFETIME)
    except BadSignature:
        return False
    player_id, device_id = map(int, signed.split("."))
    signed_in = not device_id or player.devices.filter(pk=device_id).exists()
    return player_id == player.pk and signed_in and not player.has_gone


def revoke(player: Player) -> None:
    """End the player's links, and take away the seats that browsers have opened with them."""
    player.link_salt = uuid4()
    player.save(update_fields=["link_salt"])
    personal_links_revoked.send(Player, player=player)
