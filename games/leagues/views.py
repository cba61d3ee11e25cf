"""A league's page, and its buttons."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.leagues import entries, notices, organising, rounds
from games.leagues.forms import DaysForm
from games.leagues.models import League
from games.leagues.overview import Overview
from games.leagues.store import LeagueError
from games.players.models import Circle, Player
from games.players.visitors import players_here
from games.standings.circles import CircleError
from games.standings.views.access import members_only, owner_only

LeagueView = Callable[[HttpRequest, Player, League], HttpResponse | None]


def _of_a_league(view: LeagueView) -> Callable[..., HttpResponse]:
    """Find the league. Unless the view answers, go to its page, which shows any refusal."""

    @wraps(view)
    def found(request: HttpRequest, player: Player, circle: Circle, pk: int) -> HttpResponse:
        try:
            if (league := circle.leagues.filter(pk=pk).first()) is None:
                raise LeagueError(_("That league was cancelled."))
            if response := view(request, player, league):
                return response
        except (LeagueError, CircleError) as refusal:
            messages.error(request, str(refusal))
        return redirect("leagues:latest", circle.slug)

    return found


def _page(
    request: HttpRequest, player: Player, circle: Circle, league: League | None
) -> HttpResponse:
    leagues = list(circle.leagues.order_by("-pk"))
    league = league or next(iter(leagues), None)
    if league:
        notices.mark_seen(league, player)
    context = {
        "circle": circle,
        "league": league,
        "overview": league and Overview(league, player, players_here(request)),
        "others": [each for each in leagues if each != league],
        "is_owner": circle.owner_id == player.pk,
        "may_open": circle.owner_id == player.pk and all(each.ended_at for each in leagues),
    }
    return render(request, "leagues/league.html", context)


@never_cache
@require_safe
@members_only
def latest(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    return _page(request, player, circle, None)


@never_cache
@require_safe
@members_only
@_of_a_league
def league_page(request: HttpRequest, player: Player, league: League) -> HttpResponse:
    return _page(request, player, league.circle, league)


def _days_page(
    request: HttpRequest, circle: Circle, form: DaysForm, league: League | None = None
) -> HttpResponse:
    context = {"circle": circle, "form": form, "league": league}
    return render(request, "leagues/days.html", context, status=400 if form.is_bound else 200)


@owner_only
def new(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    form = DaysForm(request.POST if request.method == "POST" else None, label_suffix="")
    if not circle.leagues.filter(ended_at=None).exists():
        if not form.is_valid():
            return _days_page(request, circle, form)
        zone = timezone.get_current_timezone_name()
        organising.open_league(circle, **form.cleaned_data, time_zone=zone)
    return redirect("leagues:latest", circle.slug)


@owner_only
@_of_a_league
def change_days(request: HttpRequest, player: Player, league: League) -> HttpResponse | None:
    data = request.POST if request.method == "POST" else None
    initial = {"first_day": league.first_day, "last_day": league.last_day}
    form = DaysForm(data, initial=initial, label_suffix="")
    if not form.is_valid():
        return _days_page(request, league.circle, form, league)
    zone = timezone.get_current_timezone_name()
    organising.change_days(league, **form.cleaned_data, time_zone=zone)
    return None


def _chosen(request: HttpRequest, player: Player) -> Player:
    """The member, or whoever else on their device the button names."""
    choices = {str(each.pk): each for each in (player, *players_here(request))}
    if chosen := choices.get(request.POST.get("player", str(player.pk))):
        return chosen
    raise LeagueError(_("That player is no longer signed in on this device."))


@require_POST
@members_only
@_of_a_league
def sign_up(request: HttpRequest, player: Player, league: League) -> None:
    entries.sign_up(league, _chosen(request, player), by=player)


@require_POST
@members_only
@_of_a_league
def withdraw(request: HttpRequest, player: Player, league: League) -> None:
    entries.withdraw(league, _chosen(request, player))


@require_POST
@members_only
@_of_a_league
def leave(request: HttpRequest, player: Player, league: League) -> None:
    entries.leave(league, player)


@require_POST
@owner_only
@_of_a_league
def start(request: HttpRequest, player: Player, league: League) -> None:
    rounds.start_now(league)


@require_POST
@owner_only
@_of_a_league
def cancel(request: HttpRequest, player: Player, league: League) -> None:
    organising.cancel(league, by=player)
    messages.success(request, _("The league is cancelled."))
