"""A party's two addresses: a guest's phone, and the big screen. Each shows whatever is on now."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from games.lobby.forms import NewcomerForm
from games.parties import door, returning
from games.parties.forms import TeamForm
from games.parties.models import PartyTable, Stage
from games.parties.table_pages import placing_of, tablet_context
from games.parties.views import results
from games.parties.views.visits import PartyVisit, party_view
from games.players.visitors import came_by_invitation


@party_view
def party_page(visit: PartyVisit) -> HttpResponse:
    party, guest = visit.party, visit.guest
    if party.stage == Stage.OVER:
        return results.podium(visit, "parties/podium.html")
    if guest is None:
        came_by_invitation(visit.request)
        return invitation(visit, NewcomerForm(visit.request), TeamForm(party, None))
    if party.stage == Stage.ROUND:
        own = placing_of(guest)
        opposite = placing_of(visit.partner) if visit.partner else None
        if visit.partner and (own or opposite):
            context = tablet_context([(guest, own), (visit.partner, opposite)], party)
            return _at_table(visit, "parties/tablet.html", context)
        if own:
            return _at_table(visit, "parties/table.html", own.context(party))
    return render(visit.request, "parties/waiting.html", {**visit.context, "socket": visit.socket})


def invitation(visit: PartyVisit, name: NewcomerForm, team: TeamForm) -> HttpResponse:
    context = {**visit.context, "name": name, "team": team, "shut": door.why_shut(visit.party)}
    if outside := returning.waiting_outside(visit.party, visit.player):
        context |= {"has_asked": True, "claimed": returning.claimed_by(outside)}
    status = 400 if name.errors or team.errors else 200
    return render(visit.request, "parties/invitation.html", context, status=status)


def _at_table(visit: PartyVisit, template: str, context: dict[str, Any]) -> HttpResponse:
    context = {**visit.context, **context, "socket": visit.clock_socket}
    return render(visit.request, template, context)


@party_view
def screen(visit: PartyVisit) -> HttpResponse:
    if visit.party.stage == Stage.OVER:
        return results.podium(visit, "parties/screen_podium.html")
    if table := _table_to_show(visit):
        context = {"table": table, "game": table.game, "seats": list(table.game.seats.all())}
        return _at_table(visit, "parties/screen_table.html", context)
    context = {**visit.context, "socket": f"{visit.socket}&screen=1"}
    return render(visit.request, "parties/screen.html", context)


def _table_to_show(visit: PartyVisit) -> PartyTable | None:
    """The final, or the only table, while it is in play."""
    first = list(visit.party.latest_tables.select_related("game")[:2])
    shown = first and (first[0].is_final or len(first) == 1) and not first[0].game.has_ended
    return first[0] if shown else None
