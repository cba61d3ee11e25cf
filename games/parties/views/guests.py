"""What a guest can do: join, sit out or come back, pick a team, and ask for their points."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.core.http import go_to
from games.limits.rates import NEW_PARTY_GUESTS
from games.lobby.forms import NewcomerForm
from games.lobby.together import TogetherForm
from games.parties import door, returning, store, tablets
from games.parties.forms import ClaimForm, TeamForm
from games.parties.models import Guest
from games.parties.store import PartyError
from games.parties.views.pages import invitation
from games.parties.views.visits import PartyVisit, party_view
from games.players.double_taps import once
from games.players.drawn_for import names_its_player
from games.players.visitors import ensure_device, play_as, welcome_guest
from games.rush.kind import KIND
from games.tables.shared_devices import PAIR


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
            player = name.player(NEW_PARTY_GUESTS, door.avatars_at(party))
            door.join(party, player, team.cleaned_data.get("team"))
    return go_to(request, party.get_absolute_url())


@once
@names_its_player
@party_view
def join_together(visit: PartyVisit) -> HttpResponse:
    request = visit.request
    form = TogetherForm(request, PAIR, PAIR)
    if not form.is_valid():
        context = {**visit.context, "form": form, "kind": KIND}
        return render(request, "parties/together.html", context, status=400 if form.errors else 200)
    with transaction.atomic():
        party = store.lock(visit.party.pk)
        known = party.guests.filter(player__in=form.cleaned_data["known"])
        inside = known.filter(superseded=False, outside=False)
        if (arriving := PAIR - inside.count()) and (why := door.why_shut(party, arriving)):
            raise PartyError(why)
        players = form.players(NEW_PARTY_GUESTS, door.avatars_at(party))
        play_as(request, players[0])
        tablets.join_together(party, players, ensure_device(request))
    return go_to(request, visit.party.get_absolute_url())


@require_POST
@party_view
def away(visit: PartyVisit) -> HttpResponse:
    if visit.asker:
        door.set_away(visit.asker, visit.request.POST.get("away") == "1")
    return _done(visit)


@require_POST
@party_view
def team(visit: PartyVisit) -> HttpResponse:
    form = TeamForm(visit.party, visit.request.POST)
    if not (form.is_valid() and form.cleaned_data):
        raise PartyError(_("Pick your team."))
    if visit.asker:
        door.choose_team(visit.asker, form.cleaned_data["team"])
    return _done(visit)


@once
@party_view
def claim(visit: PartyVisit) -> HttpResponse:
    request, party, guest = visit.request, visit.party, visit.asker
    data = request.POST if request.method == "POST" else None
    # A form that was sent is kept even if the door has opened since it was drawn.
    joins_first = data is None and not door.why_shut(party)
    if party.ended_at or (guest is None and (visit.guest or joins_first)):
        return visit.back()
    form = ClaimForm(guest or Guest(party=party), data, guest.player.name if guest else "")
    if not form.is_valid():
        context = {**visit.context, "form": form}
        return render(request, "parties/claim.html", context, status=400 if form.errors else 200)
    if guest:
        returning.claim(guest, form.cleaned_data["earlier"])
        return visit.back()
    with transaction.atomic():
        store.lock(party.pk)  # before the limit's count is locked, as in `join`
        # No name is asked for, so nobody who is locked out can put words on the big screen.
        player = visit.player or welcome_guest(
            request, limit=NEW_PARTY_GUESTS, taken=door.avatars_at(party)
        )
        returning.claim_from_outside(party, player, form.cleaned_data["earlier"])
    return visit.back()


@require_safe
@party_view
def answer(visit: PartyVisit) -> HttpResponse:
    """Polled from outside, until the host has answered or the door has opened."""
    party = visit.party
    guest = returning.waiting_outside(party, visit.player)
    is_waiting = guest and returning.claimed_by(guest) and not party.ended_at
    if visit.request.htmx and is_waiting and door.why_shut(party):
        return HttpResponse(status=204)
    return visit.back()


@require_POST
@party_view
def take_back(visit: PartyVisit) -> HttpResponse:
    if visit.asker:
        returning.take_back(visit.asker)
    return visit.back()


def _done(visit: PartyVisit) -> HttpResponse:
    """The page's socket shows the change."""
    return HttpResponse(status=204) if visit.request.htmx and visit.asker else visit.back()
