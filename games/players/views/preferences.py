"""Settings, and the language form that is on every page."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.players import codes, sign_in_cards
from games.players.access import next_url, player_required
from games.players.forms import SettingsForm
from games.players.locale import follow_browser, locale_of
from games.players.middleware import REMEMBERED
from games.players.models import Player
from games.players.signals import player_hours_changed
from games.players.visitors import players_here, visitor_of


@player_required
def settings_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = SettingsForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        player.save(update_fields=follow_browser(request, player))
        player_hours_changed.send(Player, player=player)
        with locale_of(player):
            messages.success(request, _("Your settings are saved."))
        response = redirect("players:settings")
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)  # it overrides Accept-Language
        return response
    others = [other for other in players_here(request) if other != player]
    context = {
        "form": form,
        "card": sign_in_cards.card_of(player),
        "unconfirmed": codes.address_to_confirm(player),
        "others": others,
        "guests": [other for other in others if other.is_guest],
    }
    return render(request, "players/settings.html", context)


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    response = redirect(next_url(request))
    code = request.POST.get("language", "")
    if code not in dict(settings.LANGUAGES):
        messages.error(request, _("Choose a language from the list."))
    elif player := visitor_of(request).player:
        player.language, player.language_chosen = code, True
        player.save(update_fields=["language", "language_chosen"])
    else:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, code, REMEMBERED, secure=secure, samesite="Lax"
        )
    return response
