"""Founding and joining circles, and the owner's controls."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core.text import drawn_alike
from games.limits.rates import NEW_CIRCLES
from games.players.double_taps import once
from games.players.models import Circle, Player
from games.players.names import rename
from games.players.visitors import (
    came_by_invitation,
    may_start_alone,
    players_here,
    visitor_of,
    welcome_guest,
)
from games.standings import circles
from games.standings.circles import CircleError
from games.standings.forms import CircleForm, JoinForm, NewCircleForm
from games.standings.roster import members_of, roster_of, with_sizes
from games.standings.views.access import members_only, owner_only

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@once
@page_with_form
def own_circles(request: HttpRequest) -> HttpResponse:
    player, posted = visitor_of(request).player, request.method == "POST"
    form = NewCircleForm(request.POST if posted else None, ask_name=_asks_name(request))
    may_found = may_start_alone(request)
    if may_found and form.is_valid():
        with transaction.atomic():
            player = _named_player(request, form.cleaned_data.get("name"))
            NEW_CIRCLES.spend(player.pk)
            circle = circles.create(player, form.cleaned_data["circle_name"])
        return redirect("standings:circle", circle.slug)
    mine = Circle.objects.filter(pk__in=player.circles.values("pk") if player else [])
    context = {
        "circles": with_sizes(mine).order_by("name"),
        "form": form if may_found else None,
    }
    return render(request, "standings/circles.html", context, status=400 if posted else 200)


@once
@page_with_form
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    circle = Circle.objects.filter(invitation=invitation).first()
    if circle is None:
        return render(request, "standings/old_link.html", status=404)
    came_by_invitation(request)
    player, posted = visitor_of(request).player, request.method == "POST"
    if player and circle.members.filter(pk=player.pk).exists():
        return redirect("standings:circle", circle.slug)
    if player and circles.is_kept_out(circle, player):
        context: dict[str, object] = {"removed": True}
        return render(request, "standings/not_a_member.html", context, status=403)
    data = request.POST if posted else None
    form = JoinForm(data, label_suffix="") if _asks_name(request) else None
    if posted and (form is None or form.is_valid()):
        name = form.cleaned_data["name"] if form else None
        if question := _ask_if_returning(request, circle, name or str(player)):
            return question
        try:
            with transaction.atomic():
                circles.join(circle, _named_player(request, name))
        except CircleError as error:
            messages.error(request, str(error))
        else:
            return redirect("standings:circle", circle.slug)
    context = {"circle": circle, "form": form, "size": members_of(circle).count()}
    return render(request, "standings/join.html", context, status=400 if posted else 200)


def _asks_name(request: HttpRequest) -> bool:
    """A guest who began with a door or with bots has only their avatar's name so far.

    They keep that name if they post a form that had no field for another.
    """
    player = visitor_of(request).player
    if player is None:
        return True
    return not player.named and (request.method != "POST" or "name" in request.POST)


def _named_player(request: HttpRequest, name: str | None) -> Player:
    player = visitor_of(request).player
    if player is None:
        return welcome_guest(request, name or "")
    if name:
        rename(player, name)
    return player


def _ask_if_returning(request: HttpRequest, circle: Circle, name: str) -> HttpResponse | None:
    """The page that asks "Is this you?", if a new guest has the name of a member."""
    known = visitor_of(request).player
    if "another" in request.POST or (known and (not known.is_guest or known.seats.exists())):
        return None
    named = roster_of(circle).members
    alike = [(each, named[each.pk]) for each in members_of(circle) if drawn_alike(each.name, name)]
    context = {"name": name, "alike": alike, "here": players_here(request), "next": request.path}
    return render(request, "standings/is_this_you.html", context) if alike else None


@require_safe
@members_only
def members(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    roster = roster_of(circle)
    outside = [each for each in players_here(request) if each.pk not in roster.members]
    owns = circle.owner_id == player.pk
    kept_out = [each for each in outside if not owns and circles.is_kept_out(circle, each)]
    context = {
        "circle": circle,
        "people": roster.members.values(),
        "others": [person for pk, person in roster.listed.items() if pk not in roster.members],
        "on_device": [each for each in outside if each not in kept_out],
        "kept_out": kept_out,
    }
    return render(request, "standings/members.html", context)


@page_with_form
@owner_only
def edit(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    posted = request.method == "POST"
    initial = {"circle_name": circle.name, "time_zone": circle.time_zone}
    form = CircleForm(request.POST if posted else None, initial=initial)
    if form.is_valid():
        circle.name = form.cleaned_data["circle_name"]
        circle.time_zone = form.cleaned_data["time_zone"]
        circle.save(update_fields=["name", "time_zone"])
        messages.success(request, _("Saved."))
        return redirect("standings:members", circle.slug)
    context = {"circle": circle, "form": form}
    return render(request, "standings/edit_circle.html", context, status=400 if posted else 200)


def _attempt(request: HttpRequest, action: Callable[[], None], done: str) -> bool:
    try:
        action()
    except CircleError as error:
        messages.error(request, str(error))
        return False
    messages.success(request, done)
    return True


@require_POST
@members_only
def leave(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    if _attempt(request, lambda: circles.leave(circle, player), _("You have left the circle.")):
        return redirect("standings:circles")
    return redirect("standings:members", circle.slug)


@require_POST
@members_only
def add(request: HttpRequest, player: Player, circle: Circle, player_id: int) -> HttpResponse:
    """Add someone who plays on this member's device, such as a child."""
    if other := next((each for each in players_here(request) if each.pk == player_id), None):
        done = _("%(name)s is now in the circle.") % {"name": other}
        _attempt(request, lambda: circles.add(circle, other, by=player), done)
    else:
        messages.error(request, _("That player is no longer signed in on this device."))
    return redirect("standings:members", circle.slug)


@require_POST
@owner_only
def remove(request: HttpRequest, player: Player, circle: Circle, player_id: int) -> HttpResponse:
    roster = roster_of(circle)
    if player_id in roster.listed:  # a second tap finds nobody
        done = _("Removed. They still know the link, so renew it to be sure that they stay out.")
        done = done if player_id in roster.members else _("Removed.")
        _attempt(request, lambda: circles.remove(circle, Player.objects.get(pk=player_id)), done)
    return redirect("standings:members", circle.slug)


@require_POST
@owner_only
def hand_over(request: HttpRequest, player: Player, circle: Circle, player_id: int) -> HttpResponse:
    heir = get_object_or_404(Player, pk=player_id)
    _attempt(request, lambda: circles.hand_over(circle, heir), _("The circle has a new owner."))
    return redirect("standings:members", circle.slug)


@require_POST
@owner_only
def renew_link(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    circles.renew_link(circle)
    messages.success(request, _("The circle has a new link. The old one no longer works."))
    return redirect("standings:members", circle.slug)
