"""What becomes of a person's parties when they merge, export or leave."""

from django.db.models import F, Q

from games.parties import door, store
from games.parties.models import Guest, Party
from games.parties.returning import move_scores
from games.players.models import Player
from games.rules.fields import Json
from games.tables.models import Seat
from games.tables.store import lock_unfinished


def _refresh_pages(player: Player) -> None:
    theirs = Q(pk__in=player.party_visits.values("party")) | Q(host=player)
    Party.objects.filter(theirs).update(revision=F("revision") + 1)


def merge(guest: Player, into: Player) -> None:
    """Where both came to a party that is still on, `into` plays on with the guest's points.

    Rounds that both played, and results of finished parties, stay under the guest's name.
    """
    lock_unfinished(guest, into)  # a hand that is being stored locks its game before its scores
    _refresh_pages(guest)
    Guest.objects.filter(player__in=(guest, into), outside=True).delete()  # they can ask again
    twice = guest.party_visits.filter(party__in=into.party_visits.values("party"))
    for visit in twice.filter(party__ended_at=None, removed=False):
        _move_scores(visit, into.party_visits.get(party=visit.party_id, superseded=False))
    twice.filter(scores=None).delete()
    twice.filter(alias="").update(alias=guest.name)
    twice.update(superseded=True)
    guest.party_visits.update(player=into)
    guest.hosted_parties.update(host=into)
    Party.objects.filter(screen_host=guest).update(screen_host=into)
    door.follow_name(into)


def _move_scores(old: Guest, new: Guest) -> None:
    move_scores(old.scores.all(), new)
    new.team_id = new.team_id or old.team_id
    if new.replaced_by_id == old.pk:  # they had come back as a guest, before they signed in
        new.removed, new.replaced_by = False, None
    new.save(update_fields=["team", "removed", "replaced_by"])


def pass_controls(player: Player, **kwargs: object) -> None:
    """Find new hosts for the parties of a player who is being banned or deleted."""
    for party in store.lock_all(player):
        if party.ended_at:
            continue
        if party.screen_host_id == player.pk:
            party.screen_host = None
        if party.host_id == player.pk:
            here = party.guests.filter(removed=False, player__deleted=False, player__banned=False)
            heirs = here.exclude(player=player).order_by("away", "pk")
            heir = heirs.values_list("player", flat=True).first()
            party.host_id = party.screen_host_id or heir or party.host_id
        store.save(party)


def forget(player: Player) -> None:
    """Their places stay, without a name, because the other guests' places rest on them."""
    _refresh_pages(player)
    Party.objects.filter(screen_host=player).update(screen_host=None)
    player.party_visits.filter(scores=None).delete()
    player.party_visits.update(alias="", numbered=False)
    Seat.objects.filter(player=player).exclude(alias=None).update(alias=None)


def lazy_export(player: Player) -> Json:
    return {
        "hosted": [{"party": each.slug, "name": each.name} for each in player.hosted_parties.all()],
        "joined": [
            {
                "party": guest.party.slug,
                "name": guest.party.name,
                "at": guest.party.created_at.isoformat(),
                "known_as": guest.name,
                "team": guest.team.name if guest.team else None,
                "place": guest.place,
                "points": guest.points,
            }
            for guest in player.party_visits.filter(outside=False).select_related("party", "team")
        ],
    }
