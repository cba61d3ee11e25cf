"""A circle's own pages."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.core.http import number_in
from games.limits.heavy import PAGES, heavy
from games.players.models import Circle, Player
from games.standings import naughty_list
from games.standings.ornaments import tree_of
from games.standings.roster import members_of
from games.standings.seasons import this_season
from games.standings.views.access import members_only, owner_only
from games.standings.views.choices import page_number
from games.standings.yearbook import seasons_of, yearbook_of


@require_safe
@members_only
def circle_page(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    now = this_season(circle)
    seasons = sorted({now, *seasons_of(circle)}, reverse=True)
    asked = number_in(request, "season")
    season = asked if asked and asked in seasons else now
    page = page_number(request)
    tree = tree_of(circle, season, page)
    context = {
        "circle": circle,
        "season": season,
        "seasons": seasons,
        "tree": tree,
        "page": page,
        "has_more": tree.has_more,
        "alone": not members_of(circle).exclude(pk=player.pk).exists(),
        "lists": naughty_list.lists(circle) if season == now else None,
    }
    return render(request, "standings/circle.html", context)


@heavy(PAGES)
@require_safe
@members_only
def yearbook(request: HttpRequest, player: Player, circle: Circle) -> HttpResponse:
    now, seasons = this_season(circle), seasons_of(circle)
    season = number_in(request, "season") or next(iter(seasons), now)
    if season != now and season not in seasons:
        raise Http404
    context = {
        "circle": circle,
        "season": season,
        "seasons": seasons,
        "running": season == now,
        "book": yearbook_of(circle, season),
    }
    return render(request, "standings/yearbook.html", context)


@require_POST
@owner_only
def pardon(request: HttpRequest, player: Player, circle: Circle, player_id: int) -> HttpResponse:
    naughty_list.pardon(circle, player_id)
    messages.success(request, _("Pardoned, and off the naughty list."))
    return redirect("standings:circle", circle.slug)
