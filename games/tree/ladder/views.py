from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.players.double_taps import once
from games.players.visitors import may_start_alone, visitor_of, welcome_guest
from games.tables.models import Game
from games.tree.ladder.climb import SETTING, climb_of
from games.tree.ladder.forms import LevelForm
from games.tree.ladder.levels import LEVELS
from games.tree.ladder.starting import start_level


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@once
def ladder(request: HttpRequest) -> HttpResponse:
    """The visitor's climb. Posting a `level` starts a game at it."""
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    form = LevelForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        player, chosen = visitor_of(request).player or welcome_guest(request), form.cleaned_data
        theirs = Game.objects.filter(results__player=player, settings__has_key=SETTING)
        after = theirs.filter(slug=chosen["after"], invitations=None).first()
        return redirect(start_level(player, chosen["level"], chosen["opponents"] or 1, after))
    climb = climb_of(visitor_of(request).player)
    context = {
        "form": form,
        "climb": climb,
        "suited": LEVELS[climb.suited],
        "levels": [(level, climb.won[n], climb.played[n]) for n, level in LEVELS.items()],
    }
    return render(request, "ladder/ladder.html", context, status=400 if form.errors else 200)
