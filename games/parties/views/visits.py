"""A request to one party, with who is making it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language

from games.core.http import HtmxHttpRequest, go_to
from games.parties.board import page_key
from games.parties.door import guest_of
from games.parties.models import Guest, Party
from games.parties.store import PartyError
from games.parties.tablets import partner_of
from games.players.models import Player
from games.players.visitors import visitor_of


@dataclass(frozen=True)
class PartyVisit:
    request: HtmxHttpRequest
    party: Party
    player: Player | None
    guest: Guest | None
    partner: Guest | None = None  # who shares this tablet with the guest

    @property
    def runs_party(self) -> bool:
        return self.party.is_run_by(self.player.pk if self.player else None)

    @property
    def asker(self) -> Guest | None:
        """Whose button was tapped. The address of a partner's says so."""
        return self.partner if "partner" in self.request.GET else self.guest

    @property
    def context(self) -> dict[str, object]:
        guests = {"guest": self.guest, "partner": self.partner}
        return {"party": self.party, **guests, "runs_party": self.runs_party}

    @property
    def socket(self) -> str:
        player_id, removed = self.player and self.player.pk, self.guest and self.guest.removed
        key = page_key(self.party, player_id or None, bool(removed))
        query = {"key": key, "revision": self.party.revision, "language": get_language()}
        return f"/ws/party/{self.party.slug}/?{urlencode(query)}"

    @property
    def clock_socket(self) -> str:
        return f"/ws/party/{self.party.slug}/?clock=1"

    def back(self) -> HttpResponse:
        route = "parties:screen" if self.runs_party and not self.guest else "parties:party"
        return go_to(self.request, reverse(route, args=[self.party.slug]))


def party_view(
    view: Callable[[PartyVisit], HttpResponseBase],
) -> Callable[[HtmxHttpRequest, str], HttpResponseBase]:
    """Decorate a view to take a PartyVisit for a slug. A PartyError is shown as a message."""

    @wraps(view)
    def with_visit(request: HtmxHttpRequest, slug: str) -> HttpResponseBase:
        party, visitor = get_object_or_404(Party, slug=slug), visitor_of(request)
        guest = guest_of(party, visitor.player)
        visit = PartyVisit(request, party, visitor.player, guest, partner_of(guest, visitor.device))
        try:
            response = view(visit)
        except PartyError as error:
            messages.error(request, str(error))
            response = visit.back()
        except Party.DoesNotExist:  # the host called it off meanwhile
            raise Http404 from None
        add_never_cache_headers(response)
        return response

    return with_visit
