from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.parties.models import Guest, Party
from games.players.visitors import visitor_of


class OwnParties:
    """The visitor's parties, for the home page. Nothing is read until asked for."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    def unfinished(self) -> QuerySet[Party]:
        if (player := visitor_of(self.request).player) is None:
            return Party.objects.none()
        joined = Guest.objects.filter(player=player, removed=False).values("party")
        theirs = Q(host=player) | Q(screen_host=player) | Q(pk__in=joined)
        return Party.objects.filter(theirs, ended_at=None).order_by("-pk")


def parties(request: HttpRequest) -> dict[str, object]:
    return {"own_parties": OwnParties(request)}
