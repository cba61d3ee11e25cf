"""Playing a door, and its result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.calendar import board, circles, days, notices, overview, playing
from games.calendar.access import AtDoor, door_view
from games.calendar.first_visits import ask_zone, must_ask_zone
from games.calendar.models import Try
from games.calendar.progress import progress_of, streak_of
from games.calendar.sharing import share_text
from games.core.http import go_to
from games.players.double_taps import once
from games.players.models import Circle, Player
from games.players.visitors import players_here, welcome_guest
from games.rules.errors import IllegalMoveError
from games.rules.tree.door import TRIES
from games.tables.store import StaleMoveError
from games.tree import drafts


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    if must_ask_zone(request):
        return ask_zone(request)
    return redirect("calendar:door", timezone.localdate())


@require_safe
@door_view
def door(at: AtDoor) -> HttpResponse:
    """The board until a try is finished, and the result between tries and after them."""
    if at.player is None or at.progress.current or not at.progress.finished:
        return _board(at, at.request.GET)
    return _result(at, at.player)


def _result(at: AtDoor, player: Player) -> HttpResponse:
    progress, day, now = at.progress, at.door.day, timezone.localdate()
    streak = streak_of(player, now) if day == now else 0
    context = {
        "door": at.door,
        "progress": progress,
        "tries": TRIES,
        "earlier": board.in_words(at.door, progress.finished),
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
    context["earlier"] = board.in_words(at.door, at.progress.finished)
    context["pile_seen"] = board.pile_seen(at.door, at.progress.finished)
    return render(at.request, "calendar/play.html", context)
