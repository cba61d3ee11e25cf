"""The seats that a browser holds by a link, without being signed in as their players."""

from django.utils import timezone

from games.players.models import Device, Player
from games.players.visitors import new_token, token_hash
from games.tables.models import Seat, SeatKey


def is_held_by_guest(seat: Seat) -> bool:
    """Whether a guest holds this seat. Only such a seat can have a link from another player.

    An account holder signs in instead, so that no other player can ever open their seat.
    """
    player = seat.player
    return player is not None and player.is_guest and not player.has_gone


def add(seat: Seat, device_id: int | None, personal: bool) -> None:
    """Let a device play `seat`. This makes no link: nobody learns the key's token."""
    seat.keys.create(device_id=device_id, personal=personal, token_hash=token_hash(new_token()))


def switch_to(key: SeatKey) -> None:
    """Have the key's device play this key's seat again, and not another that it opened since."""
    key.opened_at = timezone.now()
    key.save(update_fields=["opened_at"])


def drop_personal(device: Device, slug: str, **kwargs: object) -> None:
    """Forget the seats that personal links opened here. Their players can use those links again."""
    device.seat_keys.filter(seat__game__slug=slug, personal=True).delete()


def revoke_personal(player: Player, **kwargs: object) -> None:
    SeatKey.objects.filter(seat__player=player, personal=True).delete()


def for_rematch(old: Seat) -> list[SeatKey]:
    """The used keys to `old` that also open its player's seat in the rematch."""
    return [key for key in old.keys.exclude(device=None) if key.personal or is_held_by_guest(old)]
