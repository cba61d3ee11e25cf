"""What becomes of a person's parties when they merge, export or leave."""

from django.db.models import F, Q

from games.parties.models import Party
from games.players.models import Player
from games.rules.fields import Json
from games.tables.models import Seat


def _refresh_pages(player: Player) -> None:
    theirs = Q(pk__in=player.party_visits.values("party")) | Q(host=player)
    Party.objects.filter(theirs).update(revision=F("revision") + 1)


def merge(guest: Player, into: Player) -> None:
    """Where both came to one party, the guest's result stays, under the guest's name."""
    _refresh_pages(guest)
    twice = guest.party_visits.filter(party__in=into.party_visits.values("party"))
    twice.filter(scores=None).delete()
    twice.filter(alias="").update(alias=guest.name)
    twice.update(superseded=True)
    guest.party_visits.update(player=into)
    guest.hosted_parties.update(host=into)
    Party.objects.filter(screen_host=guest).update(screen_host=into)


def forget(player: Player) -> None:
    """Their places stay, without a name, because the other guests' places rest on them."""
    _refresh_pages(player)
    Party.objects.filter(screen_host=player).update(screen_host=None)
    for party in player.hosted_parties.filter(ended_at=None):
        others = party.guests.filter(removed=False, player__deleted=False, player__banned=False)
        heir = others.values_list("player", flat=True).first()
        party.host_id = party.screen_host_id or heir or party.host_id
        party.save(update_fields=["host"])
    player.party_visits.filter(scores=None).delete()
    player.party_visits.update(alias="")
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
            for guest in player.party_visits.select_related("party", "team")
        ],
    }
