from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.core.http import HtmxHttpRequest
from games.players.access import player_required, sign_in_first
from games.players.models import Player
from games.players.visitors import visitor_of
from games.standings.profiles import sections_of


@require_safe
@player_required
def own_profile(request: HtmxHttpRequest, player: Player) -> HttpResponse:
    return profile(request, player.pk)


@require_safe
def profile(request: HtmxHttpRequest, player_id: int) -> HttpResponse:
    viewer = visitor_of(request).player
    if viewer is None and settings.XMAS_INVITE_ONLY:
        return sign_in_first(request, request.get_full_path())
    player = get_object_or_404(Player, pk=player_id, deleted=False, banned=False, merged_into=None)
    sections = sections_of(player, viewer, request.GET.get("rating", ""))
    # Even the name is private, unless the viewer can see it on a leaderboard or in a circle.
    known = viewer and (viewer == player or viewer.circles.filter(members=player).exists())
    if not sections and not known:
        raise Http404
    return render(request, "standings/profile.html", {"player": player, "sections": sections})
