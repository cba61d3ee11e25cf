"""Merging a guest into a player who has signed in and says that they are the same person."""

from django.db import transaction

from games.people.features import features
from games.people.leaving import RUNNING, cut_off, leave_tables
from games.players import codes
from games.players.models import Player
from games.tables.models import Game


def games_against(guest: Player, into: Player) -> int:
    """How many running games have both of them seated."""
    return (
        Game.objects.filter(status__in=RUNNING, seats__player=guest)
        .filter(seats__player=into)
        .count()
    )


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    """Move everything of the guest's to `into`.

    The guest's devices and sign-in card are revoked, so that they give no access to `into`.
    """
    both = Player.objects.select_for_update(no_key=True).order_by("pk").in_bulk([guest.pk, into.pk])
    if len(both) != 2 or both[guest.pk].merged_into_id or both[into.pk].merged_into_id:
        return  # already merged, as by a double tap
    guest, into = both[guest.pk], both[into.pk]
    if not guest.is_guest:
        raise ValueError("only a guest can be merged")
    cut_off(guest)
    for feature in features().values():
        feature.merge(guest, into)
    if guest.email and not into.email:
        codes.set_address(into, guest.email)
    guest.former_selves.update(merged_into=into)
    guest.email, guest.merged_into = "", into
    guest.save(update_fields=["email", "merged_into"])
    if guest.seats.exists():
        leave_tables(guest)  # nobody may play two hands of one game
    else:
        guest.delete()
