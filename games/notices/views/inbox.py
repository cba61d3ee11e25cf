from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.notices import inbox, outbox
from games.notices.forms import ReadForm
from games.players.access import player_required
from games.players.models import Player
from games.players.visitors import visitor_of

PAGE_SIZE = 30


@require_safe
@player_required
def page(request: HttpRequest, player: Player) -> HttpResponse:
    notices = Paginator(inbox.listed(player), PAGE_SIZE)
    context = {
        "page": notices.get_page(request.GET.get("page")),
        "latest": player.notices.order_by("pk").last(),
        "troubled": player.routes.exclude(trouble="").exists(),
    }
    return render(request, "notices/inbox.html", context)


def _state(player: Player | None, path: str) -> JsonResponse:
    unread = inbox.unread_count(player)
    return JsonResponse(
        {"unread": unread, "here": inbox.latest_unread_for_page(player, path) if unread else 0}
    )


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    return _state(visitor_of(request).player, request.GET.get("path", "").replace("\0", ""))


@require_POST
def seen(request: HttpRequest) -> HttpResponse:
    """Mark the notices about a page as read. The page posts here when someone is looking at it."""
    form, player = ReadForm(request.POST), visitor_of(request).player
    if not form.is_valid():
        return HttpResponseBadRequest()
    path, upto = form.cleaned_data["path"], form.cleaned_data["upto"]
    if player:
        outbox.close(inbox.unread_for_page(player, path).filter(pk__lte=upto))
    return _state(player, path)


@require_POST
@player_required
def read_all(request: HttpRequest, player: Player) -> HttpResponse:
    form = ReadForm(request.POST)
    if form.is_valid():
        outbox.close(player.notices.filter(pk__lte=form.cleaned_data["upto"]))
    return redirect("notices:inbox")
