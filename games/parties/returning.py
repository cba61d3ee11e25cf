"""Giving a guest their points back when they return in a browser that does not know them.

They join as a new guest and claim to be an earlier one, and the host says whether that is so. Only
the name, the team and the points move. The earlier guest's own browser can take them back.
At a locked or full party they claim from outside, and come in only if the host agrees.
"""

from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from games.core.text import drawn_alike
from games.parties import controls, door, rounds, store
from games.parties.models import Guest, Party, Score
from games.parties.standings import Entrant
from games.parties.store import PartyError
from games.players.models import NAME_LENGTH, Player
from games.players.names import rename

MOST_REFUSALS = 3  # so that a locked door keeps a nuisance off the host's screen


class Claim(NamedTuple):
    guest: Entrant
    earlier: Entrant


def claimable(guest: Guest) -> QuerySet[Guest]:
    others = Guest.objects.filter(party=guest.party_id).exclude(pk=guest.pk)
    return others.filter(
        removed=False, superseded=False, player__deleted=False, player__banned=False
    )


def first_claim(guests: dict[int, Entrant]) -> Claim | None:
    """The claim that the host is shown next."""
    for guest in guests.values():
        earlier = guests.get(guest.claims or 0)
        may_claim = guest.may_play or (guest.outside and not guest.has_gone)
        if earlier and earlier.may_play and may_claim:
            return Claim(guest, earlier)
    return None


@transaction.atomic
def claim(guest: Guest, earlier: Guest) -> None:
    party = store.lock(guest.party_id)
    _check_may_claim(party, guest)
    party.guests.filter(pk=guest.pk).update(claims=earlier)
    store.save(party)


@transaction.atomic
def claim_from_outside(party: Party, player: Player, earlier: Guest) -> None:
    party = store.lock(party.pk)
    guest, _is_new = party.guests.get_or_create(
        player=player, superseded=False, defaults={"outside": True, "removed": True}
    )
    claim(guest, earlier)


def waiting_outside(party: Party, player: Player | None) -> Guest | None:
    return party.guests.filter(player=player, outside=True).first() if player else None


def claimed_by(guest: Guest) -> Guest | None:
    """Whom the guest claims to be, until the host has answered."""
    return claimable(guest).filter(claimed_by=guest).select_related("player").first()


def _check_may_claim(party: Party, guest: Guest) -> None:
    if guest.removed and not guest.outside:
        raise PartyError(_("That guest is no longer at the party."))
    if guest.refusals >= MOST_REFUSALS:
        raise PartyError(_("The host has said no too often for you to ask again."))
    if party.is_run_by(guest.player_id):
        raise PartyError(_("A host cannot ask for another guest’s points."))


def refuse(party: Party, guest: Guest) -> None:
    party.guests.filter(pk=guest.pk).exclude(claims=None).update(
        claims=None, refusals=F("refusals") + 1
    )


def grant(party: Party, guest: Guest, shown: str) -> None:
    """Put the guest in the place that they claim, whose id the host was `shown`.

    The party must be locked, and the caller saves it.
    """
    earlier = claimed_by(guest)
    if earlier is None or str(earlier.pk) != shown:
        return  # it was answered or changed meanwhile
    _check_may_claim(party, guest)
    rounds.running_games(party)  # a hand that is being stored locks its game before its scores
    # The party could end before a guest who is really playing had time to object.
    if earlier.scores.filter(table__round=party.rounds, present=True).exists():
        words = _("%(name)s is playing in the last round, so their points stay with them.")
        raise PartyError(words % {"name": earlier.name})
    move_scores(earlier.scores.all(), guest)
    earlier.claimed_by.update(claims=None)
    party.guests.filter(pk=earlier.pk).update(removed=True, replaced_by=guest)
    party.guests.filter(pk=guest.pk).update(
        team=earlier.team_id or guest.team_id, away=False, outside=False, removed=False
    )
    if not guest.player.named:  # nobody is asked for a name at a shut door
        rename(
            guest.player, (earlier.player.name if earlier.numbered else earlier.name)[:NAME_LENGTH]
        )
    controls.rename(party, guest, earlier.name)
    if party.host_id == earlier.player_id:
        party.host = guest.player


@transaction.atomic
def take_back(guest: Guest) -> None:
    """Undo `grant`, for the guest who was replaced. Each keeps the rounds that they played."""
    party = store.lock(guest.party_id)
    guest.refresh_from_db()
    if guest.replaced_by_id is None or party.ended_at:
        return
    rounds.running_games(party)
    move_scores(Score.objects.filter(table__party=party, seat__player=guest.player_id), guest)
    party.guests.filter(pk=guest.pk).update(removed=False, replaced_by=None, away=False)
    others = party.guests.filter(replaced_by=None).exclude(pk=guest.pk).select_related("player")
    for other in others:
        if drawn_alike(other.name, guest.name):
            door.name_apart(other, other.player.name)
            door.save_name(other)
    store.save(party)


def move_scores(scores: QuerySet[Score], to: Guest) -> None:
    """Give a guest these scores, except in rounds for which they have one already."""
    scores.exclude(table__round__in=to.scores.values("table__round")).update(guest=to)
