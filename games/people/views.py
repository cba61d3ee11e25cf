"""The pages for merging, signing out elsewhere, downloading and deleting."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.core.downloads import attachment, json_pieces
from games.limits.heavy import DOWNLOADS, heavy
from games.limits.rates import EXPORTS
from games.people import deleting, exporting, merging
from games.people.leaving import RUNNING, end_other_admin_sessions, sign_out_everywhere
from games.players import devices, sign_in_cards
from games.players.access import next_url, player_required
from games.players.accounts.backend import guess_password
from games.players.forms import Form
from games.players.models import Player
from games.players.visitors import play_as, players_here, visitor_of


@player_required
def same_person(request: HttpRequest, player: Player, guest_id: int) -> HttpResponse:
    """Ask whether a guest on this device is the player, and merge if so. Devices may be shared."""
    then = next_url(request)
    guests = {each.pk: each for each in players_here(request) if each.is_guest and each != player}
    guest = guests.get(guest_id)
    if guest is None:
        return redirect(then)
    if request.method == "POST":
        if request.POST.get("same") == "yes":
            merging.merge(guest, player)
            messages.success(request, _("All your games are together now."))
        play_as(request, player, devices.game_slug_in(then))
        return redirect(then)
    context = {
        "guest": guest,
        "next": then,
        "games": guest.seats.count(),
        "against": merging.games_against(guest, player),
        "elsewhere": guest.devices.count() > 1 or sign_in_cards.card_of(guest),
    }
    return render(request, "people/same_person.html", context)


@player_required
def sign_out_elsewhere(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST":
        context = {"others": player.devices.count() - 1, "card": sign_in_cards.card_of(player)}
        return render(request, "people/sign_out_elsewhere.html", context)
    with transaction.atomic():
        sign_out_everywhere(player, keep=visitor_of(request).device)
        end_other_admin_sessions(player, request.session.session_key)
        devices.sign_in(request, player)
    messages.success(request, _("You are signed in on this device only."))
    return redirect("players:settings")


@heavy(DOWNLOADS)
@never_cache
@player_required
def download(request: HttpRequest, player: Player) -> HttpResponseBase:
    EXPORTS.spend(player.pk)
    pieces = json_pieces(exporting.lazy_export(player))
    return attachment(pieces, "xmas-data.json", "application/json")


class DeleteForm(Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))

    def __init__(self, request: HttpRequest, player: Player) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.user = request, player.user
        if self.user is None:
            del self.fields["password"]

    def clean_password(self) -> None:
        user, typed = self.user, self.cleaned_data["password"]
        assert user
        if not guess_password(self.request, user.username, lambda: user.check_password(typed)):
            raise forms.ValidationError(_("That is not your current password."))


@sensitive_post_parameters()
@player_required
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeleteForm(request, player)
    if form.is_valid():
        with transaction.atomic():
            deleting.delete(player)
            devices.sign_out(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    running = player.seats.filter(game__status__in=RUNNING, conduct="").count()
    return render(request, "people/delete.html", {"form": form, "running": running})
