"""Opening a party, and the host's controls."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.http import go_to
from games.core.text import name_key
from games.lobby.forms import NewcomerForm, TableForm, has_typed_name, linked_circle
from games.parties import controls, door, returning, rounds, store
from games.parties.forms import GuestForm, OptionsForm
from games.parties.models import Party, Stage
from games.parties.standings import guests_of
from games.parties.store import PartyError
from games.parties.views.visits import PartyVisit, party_view
from games.players.double_taps import once
from games.players.visitors import may_start_alone, visitor_of

ON_THE_PARTY = {
    "start": controls.start,
    "pause": controls.pause,
    "resume": controls.resume,
    "lock": controls.lock_door,
    "unlock": controls.unlock_door,
    "end": rounds.finish,
}
ON_A_GUEST = {
    "remove": controls.remove,
    "let_back": controls.let_back,
    "hand_on": controls.hand_on,
    "refuse_claim": returning.refuse,
}


@once
def new(request: HttpRequest) -> HttpResponse:
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    data, player = request.POST if request.method == "POST" else None, visitor_of(request).player
    playing = "screen" not in request.POST
    name, chosen = NewcomerForm(request, ask=playing or has_typed_name(request)), OptionsForm(data)
    table = TableForm(player, data, linked_circle(request))
    del table.fields["listed"]
    if name.is_valid() and chosen.is_valid() and table.is_valid():
        fields = {**chosen.cleaned_data, **table.cleaned_data}
        if "by_itself" not in request.POST:
            fields["paused_at"] = timezone.now()
        with transaction.atomic():
            party = door.open_party(name.player(), playing, **fields)
        return redirect("parties:party" if playing else "parties:screen", party.slug)
    by_itself = data is None or "by_itself" in data
    context = {"name": name, "options": chosen, "table": table, "by_itself": by_itself}
    return render(request, "parties/new.html", context, status=200 if data is None else 400)


def _locked(visit: PartyVisit) -> Party:
    party = store.lock(visit.party.pk)
    if not party.is_run_by(visit.player.pk if visit.player else None):
        raise PartyError(_("Only the host can do that."))
    if party.stage == Stage.OVER:
        raise PartyError(_("This party is over."))
    return party


@party_view
def options(visit: PartyVisit) -> HttpResponse:
    request = visit.request
    if not visit.runs_party:
        raise PartyError(_("Only the host can do that."))
    form = OptionsForm(request.POST if request.method == "POST" else None, visit.party)
    if form.is_valid():
        with transaction.atomic():
            party = _locked(visit)
            controls.change_options(party, **form.cleaned_data)
            store.save(party)
        return visit.back()
    context = {**visit.context, "options": form}
    return render(request, "parties/options.html", context, status=400 if form.errors else 200)


@party_view
def use_controls(visit: PartyVisit) -> HttpResponse:
    """The panel in a host's menu, and whatever its buttons post."""
    request, problem = visit.request, ""
    if request.method == "POST":
        try:
            with transaction.atomic():
                if request.POST.get("do") == "take_over":
                    party = store.lock(visit.party.pk)
                    controls.take_over(party, door.guest_of(party, visit.player))
                else:
                    party = _locked(visit)
                    _act(party, request)
                store.save(party)
            if party.is_called_off:
                return go_to(request, "/")
        except PartyError as error:
            if request.htmx.target != "controls":
                raise
            problem = str(error)
        visit.party.refresh_from_db()
    if not request.htmx:
        return visit.back()
    if request.htmx.target != "controls":
        return HttpResponse(status=204)  # the page's socket shows the change
    context = {**visit.context, "problem": problem, "posted": request.POST}
    if visit.runs_party:
        everyone = guests_of(visit.party)
        guests = [g for g in everyone.values() if not (g.superseded or g.replaced_by or g.outside)]
        context["guests"] = sorted(guests, key=lambda guest: name_key(guest.name))
        context["anyone_removed"] = any(guest.removed for guest in guests)
        context["claim"] = returning.first_claim(everyone)
    else:
        context["may_take_over"] = controls.may_take_over(visit.party, visit.guest)
    return render(request, "parties/_controls.html", context, status=400 if problem else 200)


def _act(party: Party, request: HttpRequest) -> None:
    action = request.POST.get("do", "")
    if action in ON_THE_PARTY:
        ON_THE_PARTY[action](party)
        return
    form = GuestForm(party, request.POST)
    if not form.is_valid():
        raise PartyError(next(iter(form.errors.values()))[0])
    guest, name = form.cleaned_data["guest"], form.cleaned_data["name"]
    if action in ON_A_GUEST:
        ON_A_GUEST[action](party, guest)
    elif action == "grant_claim":
        returning.grant(party, guest, request.POST.get("earlier", ""))
    elif action == "rename" and name:
        controls.rename(party, guest, name)
    else:
        raise PartyError(_("Type the guest’s new name first."))
