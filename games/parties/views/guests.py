"""What a guest can do: join, sit out or come back, and pick a team."""

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core.http import go_to
from games.limits.rates import NEW_PARTY_GUESTS
from games.lobby.forms import NewcomerForm
from games.parties import door, store
from games.parties.forms import TeamForm
from games.parties.store import PartyError
from games.parties.views.pages import invitation
from games.parties.views.visits import PartyVisit, party_view
from games.players.double_taps import once


@require_POST
@once
@party_view
def join(visit: PartyVisit) -> HttpResponse:
    request = visit.request
    name, team = NewcomerForm(request), TeamForm(visit.party, request.POST)
    if not (name.is_valid() and team.is_valid()):
        return invitation(visit, name, team)
    with transaction.atomic():
        party = store.lock(visit.party.pk)
        # Someone who is turned away must not become a player. The page tells them why.
        if not door.why_shut(party):
            door.join(party, name.player(NEW_PARTY_GUESTS), team.cleaned_data.get("team"))
    return go_to(request, party.get_absolute_url())


@require_POST
@party_view
def away(visit: PartyVisit) -> HttpResponse:
    if visit.guest:
        door.set_away(visit.guest, visit.request.POST.get("away") == "1")
    return _done(visit)


@require_POST
@party_view
def team(visit: PartyVisit) -> HttpResponse:
    form = TeamForm(visit.party, visit.request.POST)
    if not (form.is_valid() and form.cleaned_data):
        raise PartyError(_("Pick your team."))
    if visit.guest:
        door.choose_team(visit.guest, form.cleaned_data["team"])
    return _done(visit)


def _done(visit: PartyVisit) -> HttpResponse:
    """The page's socket shows the change."""
    return HttpResponse(status=204) if visit.request.htmx and visit.guest else visit.back()
