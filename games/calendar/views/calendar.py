"""A player's own calendar, and the switch for their daily notice."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.calendar import days, notices, overview
from games.calendar.progress import streak_of
from games.core.http import number_in
from games.notices import routes
from games.notices.reach import works
from games.players.access import next_url, player_required, url_then
from games.players.models import Player
from games.players.visitors import visitor_of


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    player, now = visitor_of(request).player, timezone.localdate()
    years = overview.advent_years(player, now)
    year = number_in(request, "year")
    if year not in years:
        year = now.year if now.month == days.DECEMBER else None
    recent = [day for day in days.recent(now) if not (days.in_advent(day) and day.year == year)]
    context = {
        "advent": overview.advent_of(player, year, now) if year else None,
        "years": [each for each in years if each != year],
        "recent": [] if days.in_advent(now) else overview.tiles(player, recent, now),
        "streak": streak_of(player, now) if player else 0,
        "subscribed": player and notices.is_subscribed(player),
    }
    return render(request, "calendar/calendar.html", context)


@require_POST
@player_required
def daily_notice(request: HttpRequest, player: Player) -> HttpResponse:
    if "on" not in request.POST:
        notices.unsubscribe(player)
        messages.success(request, _("The daily notice is off."))
        return redirect(next_url(request))
    notices.subscribe(player)
    if any(works(route) for route in routes.usable(player)):
        promise = _("You will hear of each new door, unless you play none for a week.")
        messages.success(request, promise)
        return redirect(next_url(request))
    messages.info(request, _("The daily notice is on. Choose here how it should reach you."))
    return redirect(url_then("notices:preferences", next_url(request)))
