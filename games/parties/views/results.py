"""The podium, everyone's places, and the list of a player's or a circle's parties."""

from itertools import pairwise
from typing import Any, cast

from django.core.cache import cache
from django.core.paginator import Paginator
from django.db.models import OuterRef, Prefetch, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core.downloads import attachment
from games.lobby.forms import linked_circle
from games.parties.board import LEADERS
from games.parties.models import Guest, Party, Stage
from games.parties.praise import praise
from games.parties.spreadsheet import results_csv
from games.parties.standings import closest_finish, standings_of, teams_of
from games.parties.views.visits import PartyVisit, party_view
from games.players.access import player_required
from games.players.models import Player

PAGE = 20


def _outcome(party: Party) -> dict[str, Any]:
    """A whole room asks for this at once. It is kept for a minute, or until a player is deleted."""

    def read() -> dict[str, Any]:
        standings = standings_of(party)
        teams, closest = teams_of(party, standings), closest_finish(party, standings)
        return {"rows": standings.rows, "teams": teams, "closest": closest}

    return cast(dict[str, Any], cache.get_or_set(f"party:{party.slug}:{party.revision}", read, 60))


def podium(visit: PartyVisit, template: str) -> HttpResponse:
    if visit.party.is_called_off:
        return render(visit.request, "parties/called_off.html", visit.context)
    guest, outcome = visit.guest, _outcome(visit.party)
    context = {**visit.context, **outcome, "runners_up": outcome["rows"][3:LEADERS]}
    context["final_decided"] = any(a.points < b.points for a, b in pairwise(outcome["rows"]))
    if guest and guest.place:
        context["praise"] = praise(guest, outcome["closest"])
        context["scores"] = guest.scores.select_related("table__game").order_by("table__round")
    if visit.partner and visit.partner.place:
        context["partners_praise"] = praise(visit.partner, outcome["closest"])
    return render(visit.request, template, context)


@require_safe
@party_view
def everyone(visit: PartyVisit) -> HttpResponse:
    party = visit.party
    if party.stage != Stage.OVER:
        return visit.back()
    context = {**visit.context, **_outcome(party), "tables": party.tables.select_related("game")}
    return render(visit.request, "parties/results.html", context)


@require_safe
@party_view
def download(visit: PartyVisit) -> HttpResponseBase:
    if visit.party.stage != Stage.OVER:
        return visit.back()
    return attachment([results_csv(visit.party)], "xmas-party.csv", "text/csv; charset=utf-8")


@require_safe
@player_required
def history(request: HttpRequest, player: Player) -> HttpResponse:
    visits = player.party_visits.filter(removed=False, superseded=False)
    if circle := linked_circle(request):
        theirs = Q(circle=circle)
    elif request.GET.get("circle"):
        raise Http404
    else:
        theirs = Q(pk__in=visits.values("party")) | Q(host=player) | Q(screen_host=player)
    place = Subquery(visits.filter(party=OuterRef("pk")).values("place"))
    champions = Guest.objects.filter(place=1).select_related("player")
    held = Party.objects.filter(theirs).exclude(stage=Stage.OVER, round=None)  # not called off
    parties = held.annotate(place=place).order_by("-pk")
    parties = parties.prefetch_related(Prefetch("guests", champions, "champions"))
    page = Paginator(parties, PAGE).get_page(request.GET.get("page"))
    return render(request, "parties/history.html", {"page": page, "circle": circle})
