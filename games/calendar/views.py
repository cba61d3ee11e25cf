from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.calendar import board, circles, days, notices, overview, playing
from games.calendar.access import AtDoor, door_view
from games.calendar.models import Try
from games.calendar.progress import progress_of, streak_of
from games.calendar.sharing import share_text
from games.core.http import go_to, number_in
from games.notices import routes
from games.notices.reach import works
from games.players.access import next_url, player_required, url_then
from games.players.double_taps import once
from games.players.models import Circle, Player
from games.players.visitors import players_here, visitor_of, welcome_guest
from games.rules.errors import IllegalMoveError
from games.rules.tree.door import TAKES, TRIES
from games.tables.store import StaleMoveError
from games.tree import drafts, log_entries


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    return redirect("calendar:door", timezone.localdate())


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


@require_safe
@door_view
def door(at: AtDoor) -> HttpResponse:
    """The board until a try is finished, and the result between tries and after them."""
    player, progress, day, now = at.player, at.progress, at.door.day, timezone.localdate()
    if player is None or progress.current or not progress.finished:
        return _board(at, at.request.GET)
    streak = streak_of(player, now) if day == now else 0
    context = {
        "door": at.door,
        "progress": progress,
        "tries": TRIES,
        "told": board.told(at.door, progress.finished),
        "share_text": share_text(at.door, progress, streak),
        "streak": streak,
        "advent": overview.advent_of(player, day.year, now) if days.in_advent(day) else None,
        "others": circles.others_at(player, at.door),
        "to_join": Circle.objects.filter(members__in=players_here(at.request))
        .exclude(members=player)
        .distinct(),
        "subscribed": notices.is_subscribed(player),
    }
    return render(at.request, "calendar/result.html", context)


@require_safe
@door_view
def play(at: AtDoor) -> HttpResponse:
    return redirect(at.door) if at.progress.is_over else _board(at, at.request.GET)


@require_POST
@once
@door_view
def take(at: AtDoor) -> HttpResponse:
    request, form, page = at.request, at.request.POST, at.door.get_absolute_url()
    number, seen = drafts.number(form.get("try")), drafts.number(form.get("seen"))
    try:
        if number is None or seen is None:
            raise StaleMoveError
        move = drafts.read(form).move(0)
        if at.player is None:  # a refused take must leave no guest behind
            playing.check_first(at.door, number, seen, move)
        player = at.player or welcome_guest(request)
        this = playing.take(player, at.door, number, seen, move)
    except StaleMoveError:
        messages.warning(request, _("That was not played, because this door had moved on."))
        return go_to(request, page)
    except IllegalMoveError:
        refusal = _("That move was not played, because these cards do not allow it.")
        messages.warning(request, refusal)
        return go_to(request, reverse("calendar:play", args=[at.door.day]))
    if not request.htmx:
        return redirect(page)
    now = AtDoor(request, at.door, player, progress_of(player, at.door))
    return _board(now, QueryDict(), just_played=this)


def _board(at: AtDoor, form: QueryDict, just_played: Try | None = None) -> HttpResponse:
    this = just_played or at.progress.current
    context = board.table(at.door, this.takes if this else [], just_taken=bool(just_played))
    context |= {
        "progress": at.progress,
        "this": this,
        "number": this.number if this else at.progress.next_number,
        "move_url": reverse("calendar:take", args=[at.door.day]),
    }
    if not (this and this.finished_at):
        context |= board.choosing(context["view"], at.progress, form)
    if just_played:
        return render(at.request, "calendar/play.html#changes", context)
    context["told"] = board.told(at.door, at.progress.finished)
    return render(at.request, "calendar/play.html", context)


@require_safe
@door_view
def watch(at: AtDoor, try_id: int | None = None) -> HttpResponse:
    """Step through a way to the best, or through a try by the player or one of their circles."""
    if at.player is None or not at.progress.is_over:
        messages.info(at.request, _("You can watch other ways once your own tries are over."))
        return go_to(at.request, at.door.get_absolute_url())
    takes, person, this = at.door.solution, None, None
    if try_id is not None:
        this = get_object_or_404(at.door.tries.exclude(finished_at=None), pk=try_id)
        takes = this.takes
        if this.player_id != at.player.pk:
            person = circles.as_known_to(at.player, this.player_id)
            if person is None:
                raise Http404
    step = min(number_in(at.request, "take") or 0, TAKES)
    context = board.table(at.door, takes[:step], just_taken="back" not in at.request.GET)
    context |= {"this": this, "person": person}
    if step:
        name, viewer = (person.name, None) if person else (_("Santa"), 0 if this else None)
        context["entry"] = log_entries.describe(context["view"].log[-1], [name], viewer)
    page = "calendar/watch.html#changes" if at.request.htmx else "calendar/watch.html"
    return render(at.request, page, context)


@require_POST
@player_required
def daily_notice(request: HttpRequest, player: Player) -> HttpResponse:
    if "on" not in request.POST:
        notices.unsubscribe(player)
        messages.success(request, _("The daily notice is off."))
        return redirect(next_url(request))
    notices.subscribe(player)
    if any(works(route) for route in routes.usable(player)):
        messages.success(request, _("You will hear of each new door."))
        return redirect(next_url(request))
    messages.info(request, _("The daily notice is on. Choose here how it should reach you."))
    return redirect(url_then("notices:preferences", next_url(request)))
