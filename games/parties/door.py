"""Opening a party, finding it by its code, and letting guests in."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.text import name_key
from games.limits.rates import NEW_GAMES
from games.parties import store, timetable
from games.parties.models import MOST_GUESTS, Guest, Party, Stage, Team
from games.parties.rounds import FEWEST
from games.parties.store import PartyError
from games.players.models import Player
from games.tables.codes import LONG_LENGTH, new_code
from games.tables.models import Seat
from games.tables.store import lock_unfinished
from games.tables.updates import announce


@transaction.atomic
def open_party(host: Player, playing: bool, teams: Sequence[str] = (), **fields: Any) -> Party:
    NEW_GAMES.spend(host.pk)
    party = Party(host=host, screen_host=None if playing else host, **fields)
    party.rounds = party.rounds or timetable.rounds_in(party.minutes, party.practice)
    while party.pk is None:
        party.code = new_code(LONG_LENGTH)
        try:
            with transaction.atomic():
                party.save()
        except IntegrityError:
            if not Party.objects.filter(code=party.code).exists():
                raise
    Team.objects.bulk_create(Team(party=party, name=name) for name in teams)
    if playing:
        join(party, host)
    return party


def find(code: str, **kwargs: object) -> Party | None:
    return Party.objects.filter(code=code).first()


def guest_of(party: Party, player: Player | None) -> Guest | None:
    inside = party.guests.filter(superseded=False, outside=False)
    guest = inside.filter(player=player).first() if player else None
    if guest and player:
        guest.player = player
    return guest


def avatars_at(party: Party) -> list[str]:
    return list(party.guests.filter(removed=False).values_list("player__avatar", flat=True))


def why_shut(party: Party, arriving: int = 1) -> str:
    """Why this many new guests cannot come in, or an empty string."""
    if party.stage == Stage.OVER:
        return _("This party is over.")
    if party.locked:
        return _("The host has locked the door. Ask them to let you in.")
    return why_full(party, arriving)


def why_full(party: Party, arriving: int = 1) -> str:
    if party.guests.filter(removed=False).count() + arriving <= MOST_GUESTS:
        return ""
    return _("This party is full: it has room for %(most)s guests.") % {"most": MOST_GUESTS}


@transaction.atomic
def join(party: Party, player: Player, team: Team | None = None) -> Guest:
    """Let the player in. They are seated when the next round begins."""
    party = store.lock(party.pk)
    if guest := guest_of(party, player):
        return guest
    if why := why_shut(party):
        raise PartyError(why)
    guest = party.guests.filter(player=player, outside=True).first()  # this keeps their claim
    guest = guest or Guest(party=party, player=player)
    guest.team, guest.outside, guest.removed = team, False, False
    name_apart(guest, player.name)
    guest.save()
    if party.stage == Stage.LOBBY and party.guests.filter(removed=False).count() >= FEWEST:
        party.due_at = (party.paused_at or timezone.now()) + timetable.QUIET
    store.save(party)
    return guest


def name_apart(guest: Guest, name: str, by_host: bool = False) -> None:
    """Call the guest `name`, with a number if another guest has that. This does not save."""
    others = Guest.objects.filter(party=guest.party_id, replaced_by=None, outside=False)
    others = others.exclude(pk=guest.pk)
    taken = {name_key(alias or own) for alias, own in others.values_list("alias", "player__name")}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    free = next(each for each in numbered if name_key(each) not in taken)
    guest.alias = "" if free == guest.player.name else free
    guest.numbered = bool(guest.alias) and not by_host


def save_name(guest: Guest) -> None:
    """Store the guest's name, at their tables too. Call with their running games locked."""
    guest.save(update_fields=["alias", "numbered"])
    seats = Seat.objects.filter(pk__in=guest.scores.values("seat"))
    seats.update(alias=guest.alias or None, namesake=1)


@transaction.atomic
def follow_name(player: Player, **kwargs: object) -> None:
    """Keep a renamed player apart from other guests. A name that the host gave them stays."""
    parties = {party.pk: party for party in store.lock_all(player)}
    if not parties:
        return
    games = lock_unfinished(player)
    own_name = Q(numbered=True) | Q(alias="", party__ended_at=None)
    for guest in player.party_visits.filter(own_name, party__in=parties, superseded=False):
        name_apart(guest, player.name)
        save_name(guest)
        store.save(parties[guest.party_id])
    for game in games:
        if game.run_from:
            announce(game)


@transaction.atomic
def set_away(guest: Guest, away: bool) -> None:
    party = store.lock(guest.party_id)
    party.guests.filter(pk=guest.pk).update(away=away)
    # Otherwise the end of this round would mark them as away again.
    guest.scores.filter(table__in=party.latest_tables).update(present=not away)
    store.save(party)


@transaction.atomic
def choose_team(guest: Guest, team: Team) -> None:
    party = store.lock(guest.party_id)
    if party.stage == Stage.OVER or (guest.team_id and party.stage != Stage.LOBBY):
        raise PartyError(_("Teams are fixed once the party has begun."))
    party.guests.filter(pk=guest.pk).update(team=team)
    store.save(party)
