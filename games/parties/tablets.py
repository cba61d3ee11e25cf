"""Two guests who share one tablet. They are seated like anyone else, often at different tables."""

from collections.abc import Sequence

from django.db import transaction

from games.parties import door, store
from games.parties.models import Guest, Party
from games.players.models import Device, Player


@transaction.atomic
def join_together(party: Party, players: Sequence[Player], device: Device) -> None:
    """Let both in, in place of any others who shared this device."""
    party = store.lock(party.pk)
    party.guests.filter(shared_device=device).update(shared_device=None)
    guests = [door.join(party, player).pk for player in players]
    party.guests.filter(pk__in=guests).update(shared_device=device)


def partner_of(guest: Guest | None, device: Device | None) -> Guest | None:
    """Who plays opposite the guest, if this is their tablet and both are still signed in on it."""
    if guest is None or device is None or guest.shared_device_id != device.pk:
        return None
    here = Guest.objects.filter(party=guest.party_id, shared_device=device, superseded=False)
    others = here.filter(player__devices=device, player__banned=False).exclude(pk=guest.pk)
    return others.select_related("player").first()
